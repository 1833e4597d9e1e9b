/** Kernels that extend the sequence of one heap. */
@NullMarked
package dev.nimbus.family.oneheap.solve;

import org.jspecify.annotations.NullMarked;
