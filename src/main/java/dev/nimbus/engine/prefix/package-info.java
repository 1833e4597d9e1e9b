/**
 * Solves tables whose columns are in order, and lists a move once for all positions that begin
 * alike.
 */
@NullMarked
package dev.nimbus.engine.prefix;

import org.jspecify.annotations.NullMarked;
