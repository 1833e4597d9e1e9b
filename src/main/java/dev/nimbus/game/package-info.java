/** Internal: what a game is. */
@NullMarked
package dev.nimbus.game;

import org.jspecify.annotations.NullMarked;
