/** Sets of whole points that linear constraints describe, and loops over them. */
@NullMarked
package dev.nimbus.core.polyhedra;

import org.jspecify.annotations.NullMarked;
