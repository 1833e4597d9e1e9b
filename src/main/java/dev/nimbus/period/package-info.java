/** Internal: finding, proving and refuting the periods of sequences. */
@NullMarked
package dev.nimbus.period;

import org.jspecify.annotations.NullMarked;
