/** The numbers of a single heap, which kernels, theorems and checks all work on. */
@NullMarked
package dev.nimbus.family.oneheap.sequence;

import org.jspecify.annotations.NullMarked;
