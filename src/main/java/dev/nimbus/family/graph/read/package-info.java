/** Answers questions from the finished table of a graph. */
@NullMarked
package dev.nimbus.family.graph.read;

import org.jspecify.annotations.NullMarked;
