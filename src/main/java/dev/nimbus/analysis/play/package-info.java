/** Sets up a match on any game, table or sum. */
@NullMarked
package dev.nimbus.analysis.play;

import org.jspecify.annotations.NullMarked;
