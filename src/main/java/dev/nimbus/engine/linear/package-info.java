/** The one form of rules that are arithmetic: moves as the whole points of polyhedra. */
@NullMarked
package dev.nimbus.engine.linear;

import org.jspecify.annotations.NullMarked;
