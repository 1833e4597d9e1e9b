/** The kernel that is generated from the recurrences, and its sets. */
@NullMarked
package dev.nimbus.engine.recurrence.solve;

import org.jspecify.annotations.NullMarked;
