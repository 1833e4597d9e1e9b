/** Chooses a method and a shape of blocks, and estimates what they will take. */
@NullMarked
package dev.nimbus.engine.plan;

import org.jspecify.annotations.NullMarked;
