/** Finds the apparent periods of the rows of a table. */
@NullMarked
package dev.nimbus.analysis.rows;

import org.jspecify.annotations.NullMarked;
