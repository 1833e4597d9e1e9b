/** Holds values to a claimed period. */
@NullMarked
package dev.nimbus.engine.period.check;

import org.jspecify.annotations.NullMarked;
