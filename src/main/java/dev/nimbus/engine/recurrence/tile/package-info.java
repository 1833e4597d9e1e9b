/** Where a sweep keeps its values and its lines, and how tiles hand them on. */
@NullMarked
package dev.nimbus.engine.recurrence.tile;

import org.jspecify.annotations.NullMarked;
