/** Reads edges from the files that people really have. */
@NullMarked
package dev.nimbus.family.graph.edgelist;

import org.jspecify.annotations.NullMarked;
