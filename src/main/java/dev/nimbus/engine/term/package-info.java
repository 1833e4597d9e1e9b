/** The terms of a sum of games, which families may supply. */
@NullMarked
package dev.nimbus.engine.term;

import org.jspecify.annotations.NullMarked;
