/** Runs tasks on Spark. */
@NullMarked
package dev.nimbus.engine.spark;

import org.jspecify.annotations.NullMarked;
