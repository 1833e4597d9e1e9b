/** Internal: what a block needs from earlier blocks, and hands to later ones. */
@NullMarked
package dev.nimbus.exchange;

import org.jspecify.annotations.NullMarked;
