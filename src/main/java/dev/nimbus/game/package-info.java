/** The Java API for the rules of a game. It stays compatible in every later release. */
@NullMarked
package dev.nimbus.game;

import org.jspecify.annotations.NullMarked;
