/** Proves the periods of rows, by a state that repeats. */
@NullMarked
package dev.nimbus.proof.rows;

import org.jspecify.annotations.NullMarked;
