/** The computer's strategies in the Angel game. */
@NullMarked
package dev.nimbus.family.partizan.play;

import org.jspecify.annotations.NullMarked;
