/** Internal: sets of positions, and how they are cut into waves of blocks. */
@NullMarked
package dev.nimbus.space;

import org.jspecify.annotations.NullMarked;
