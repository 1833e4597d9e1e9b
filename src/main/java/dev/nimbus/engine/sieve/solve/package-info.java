/** Writes and compiles the kernel of a row sieve. */
@NullMarked
package dev.nimbus.engine.sieve.solve;

import org.jspecify.annotations.NullMarked;
