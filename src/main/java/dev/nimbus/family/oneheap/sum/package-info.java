/** Heaps as the terms of a sum. */
@NullMarked
package dev.nimbus.family.oneheap.sum;

import org.jspecify.annotations.NullMarked;
