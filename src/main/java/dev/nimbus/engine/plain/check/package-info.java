/** Checks any game against its list of options. */
@NullMarked
package dev.nimbus.engine.plain.check;

import org.jspecify.annotations.NullMarked;
