/** The lines along which declared moves run, and how they cross blocks. */
@NullMarked
package dev.nimbus.family.heaps.lines;

import org.jspecify.annotations.NullMarked;
