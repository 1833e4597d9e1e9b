/** The positions of heaps, and the patterns of moves between them. */
@NullMarked
package dev.nimbus.family.heaps.space;

import org.jspecify.annotations.NullMarked;
