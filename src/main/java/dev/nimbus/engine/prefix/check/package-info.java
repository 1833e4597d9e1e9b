/** The fold of its check. */
@NullMarked
package dev.nimbus.engine.prefix.check;

import org.jspecify.annotations.NullMarked;
