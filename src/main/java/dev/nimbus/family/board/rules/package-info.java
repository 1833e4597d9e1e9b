/** Cram, Node Kayles and Geography. */
@NullMarked
package dev.nimbus.family.board.rules;

import org.jspecify.annotations.NullMarked;
