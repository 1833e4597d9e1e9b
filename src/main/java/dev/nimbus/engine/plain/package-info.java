/** Solves any game from its list of options. */
@NullMarked
package dev.nimbus.engine.plain;

import org.jspecify.annotations.NullMarked;
