/** Solves a numbered graph, or one machine's part of it, with no recursion and no Spark. */
@NullMarked
package dev.nimbus.traversal;

import org.jspecify.annotations.NullMarked;
