/** Finds periods, and proves or refutes them. */
@NullMarked
package dev.nimbus.family.oneheap.period;

import org.jspecify.annotations.NullMarked;
