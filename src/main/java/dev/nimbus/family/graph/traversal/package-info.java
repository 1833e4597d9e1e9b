/** Depth-first search and retrograde analysis on numbered vertices. */
@NullMarked
package dev.nimbus.family.graph.traversal;

import org.jspecify.annotations.NullMarked;
