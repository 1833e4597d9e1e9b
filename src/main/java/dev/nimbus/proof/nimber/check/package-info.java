/** The certificate of a search for one position's value, and its check. */
@NullMarked
package dev.nimbus.proof.nimber.check;

import org.jspecify.annotations.NullMarked;
