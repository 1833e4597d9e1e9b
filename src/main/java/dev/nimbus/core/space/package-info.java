/** The positions of a game as tuples of numbers, and their division into blocks. */
@NullMarked
package dev.nimbus.core.space;

import org.jspecify.annotations.NullMarked;
