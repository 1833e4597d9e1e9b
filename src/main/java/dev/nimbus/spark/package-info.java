/** Internal: the jobs, which schedule blocks, move bytes and commit. */
@NullMarked
package dev.nimbus.spark;

import org.jspecify.annotations.NullMarked;
