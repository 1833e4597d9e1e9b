/** Kernels that carry sets of values along lines. */
@NullMarked
package dev.nimbus.family.heaps.solve;

import org.jspecify.annotations.NullMarked;
