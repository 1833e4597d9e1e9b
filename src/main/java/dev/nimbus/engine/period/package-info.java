/** Sequences of values, and what can be said of their periods, whatever the game. */
@NullMarked
package dev.nimbus.engine.period;

import org.jspecify.annotations.NullMarked;
