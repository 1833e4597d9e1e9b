/** Internal: who wins a pursuit on a board too large for rows, by decision diagrams. */
@NullMarked
package dev.nimbus.trap;

import org.jspecify.annotations.NullMarked;
