/** Declared moves on sorted heaps, listed by prefixes. */
@NullMarked
package dev.nimbus.family.heaps.sorted;

import org.jspecify.annotations.NullMarked;
