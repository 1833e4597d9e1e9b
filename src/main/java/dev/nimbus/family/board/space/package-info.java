/** The positions of a board or a graph: their text, their numbers and their blocks. */
@NullMarked
package dev.nimbus.family.board.space;

import org.jspecify.annotations.NullMarked;
