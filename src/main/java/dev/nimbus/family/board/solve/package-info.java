/** The kernel that solves a board from its declared placements. */
@NullMarked
package dev.nimbus.family.board.solve;

import org.jspecify.annotations.NullMarked;
