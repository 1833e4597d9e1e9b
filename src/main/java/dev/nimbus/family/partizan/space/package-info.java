/** Positions with a side to move, and their blocks. */
@NullMarked
package dev.nimbus.family.partizan.space;

import org.jspecify.annotations.NullMarked;
