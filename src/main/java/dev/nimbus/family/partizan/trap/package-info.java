/** Decides a large Angel region with decision diagrams. */
@NullMarked
package dev.nimbus.family.partizan.trap;

import org.jspecify.annotations.NullMarked;
