/** Internal: the kernels that compute the values of a single heap, in order. */
@NullMarked
package dev.nimbus.sequence;

import org.jspecify.annotations.NullMarked;
