/** The vertices of a graph, and the columns of their values. */
@NullMarked
package dev.nimbus.family.graph.space;

import org.jspecify.annotations.NullMarked;
