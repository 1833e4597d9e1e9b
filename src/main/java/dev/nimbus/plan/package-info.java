/** Internal: what to compute, by which method, in blocks of which shape. */
@NullMarked
package dev.nimbus.plan;

import org.jspecify.annotations.NullMarked;
