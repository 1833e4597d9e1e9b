/** A match between a person and the computer. */
@NullMarked
package dev.nimbus.engine.play;

import org.jspecify.annotations.NullMarked;
