/** The certificate of rows, and plain code that checks it. */
@NullMarked
package dev.nimbus.proof.rows.check;

import org.jspecify.annotations.NullMarked;
