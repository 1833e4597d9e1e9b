/** Stores the edges, numbers the vertices, and solves them in one task or in rounds. */
@NullMarked
package dev.nimbus.family.graph.solve;

import org.jspecify.annotations.NullMarked;
