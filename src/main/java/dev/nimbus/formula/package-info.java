/** Formulas in Spark SQL, whose verdicts never depend on rounding. */
@NullMarked
package dev.nimbus.formula;

import org.jspecify.annotations.NullMarked;
