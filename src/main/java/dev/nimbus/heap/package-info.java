/** Internal: what a one-heap game may declare about its moves, and several heaps of such a game. */
@NullMarked
package dev.nimbus.heap;

import org.jspecify.annotations.NullMarked;
