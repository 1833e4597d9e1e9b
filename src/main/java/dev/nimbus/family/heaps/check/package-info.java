/** Checks a table line by line. */
@NullMarked
package dev.nimbus.family.heaps.check;

import org.jspecify.annotations.NullMarked;
