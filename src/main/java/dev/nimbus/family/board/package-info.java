/** Games whose position is a set of taken squares, and perhaps a piece. */
@NullMarked
package dev.nimbus.family.board;

import org.jspecify.annotations.NullMarked;
