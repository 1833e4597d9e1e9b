/** Follows the recurrences again, with no generated kernel and with sets of its own. */
@NullMarked
package dev.nimbus.engine.recurrence.check;

import org.jspecify.annotations.NullMarked;
