/**
 * From linear moves to an order of the positions, and recurrences for the sets of their options.
 */
@NullMarked
package dev.nimbus.engine.recurrence.derive;

import org.jspecify.annotations.NullMarked;
