/** The method that follows recurrences, which it derives from a game's linear moves. */
@NullMarked
package dev.nimbus.engine.recurrence;

import org.jspecify.annotations.NullMarked;
