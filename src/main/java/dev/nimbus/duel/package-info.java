/** Internal: what a game of two different sides is. */
@NullMarked
package dev.nimbus.duel;

import org.jspecify.annotations.NullMarked;
