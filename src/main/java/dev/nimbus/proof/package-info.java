/** Proofs that belong to no one family, and the checking of any certificate. */
@NullMarked
package dev.nimbus.proof;

import org.jspecify.annotations.NullMarked;
