/** Reads edges from the files that people really have. */
@NullMarked
package dev.nimbus.engine.input;

import org.jspecify.annotations.NullMarked;
