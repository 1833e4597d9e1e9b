/** What the sieve of un-moves and its check both need. */
@NullMarked
package dev.nimbus.family.chomp.unmoves;

import org.jspecify.annotations.NullMarked;
