/** Tests a formula on every position of a table, in exact arithmetic. */
@NullMarked
package dev.nimbus.analysis.formula;

import org.jspecify.annotations.NullMarked;
