/** Internal: the one way to report a failure. */
@NullMarked
package dev.nimbus.error;

import org.jspecify.annotations.NullMarked;
