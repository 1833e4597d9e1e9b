/**
 * The method that finds the P-positions of linear rules a row at a time, and visits no other
 * position.
 */
@NullMarked
package dev.nimbus.engine.sieve;

import org.jspecify.annotations.NullMarked;
