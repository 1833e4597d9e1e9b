/** Checks the sieve's P-positions. */
@NullMarked
package dev.nimbus.family.chomp.check;

import org.jspecify.annotations.NullMarked;
