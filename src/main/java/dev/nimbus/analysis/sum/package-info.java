/** Parses and evaluates sums of games. */
@NullMarked
package dev.nimbus.analysis.sum;

import org.jspecify.annotations.NullMarked;
