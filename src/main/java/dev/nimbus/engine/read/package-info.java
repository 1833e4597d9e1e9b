/** Answers questions about the positions of a finished table. */
@NullMarked
package dev.nimbus.engine.read;

import org.jspecify.annotations.NullMarked;
