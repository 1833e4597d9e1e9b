/** The vertices, edges and values of a graph, a block at a time. */
@NullMarked
package dev.nimbus.graph;

import org.jspecify.annotations.NullMarked;
