/** The sieve that marks the parents of each P-position. */
@NullMarked
package dev.nimbus.family.chomp.solve;

import org.jspecify.annotations.NullMarked;
