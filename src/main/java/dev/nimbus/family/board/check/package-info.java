/** Checks a table of a board against its declared placements. */
@NullMarked
package dev.nimbus.family.board.check;

import org.jspecify.annotations.NullMarked;
