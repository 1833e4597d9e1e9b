/** Follows the recurrences of a row sieve again, with no generated code. */
@NullMarked
package dev.nimbus.engine.sieve.check;

import org.jspecify.annotations.NullMarked;
