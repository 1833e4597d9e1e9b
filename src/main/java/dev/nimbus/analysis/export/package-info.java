/** Writes rows as CSV or as an OEIS b-file. */
@NullMarked
package dev.nimbus.analysis.export;

import org.jspecify.annotations.NullMarked;
