/** Games whose two sides have different moves: the Angel game, and Cats and Mouse. */
@NullMarked
package dev.nimbus.family.partizan;

import org.jspecify.annotations.NullMarked;
