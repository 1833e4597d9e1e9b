/** Checks every vertex against the table's stored edges. */
@NullMarked
package dev.nimbus.family.graph.check;

import org.jspecify.annotations.NullMarked;
