/** The folds of that kernel. */
@NullMarked
package dev.nimbus.engine.prefix.solve;

import org.jspecify.annotations.NullMarked;
