/**
 * What a row sieve holds for one tile: its lines, its earlier rows, and the P-positions that it has
 * found.
 */
@NullMarked
package dev.nimbus.engine.sieve.lines;

import org.jspecify.annotations.NullMarked;
