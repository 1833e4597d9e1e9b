/** Internal: the built-in games, and the catalogue that turns a spec into one. */
@NullMarked
package dev.nimbus.rules;

import org.jspecify.annotations.NullMarked;
