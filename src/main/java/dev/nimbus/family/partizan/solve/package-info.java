/** The kernel for a small Angel region. */
@NullMarked
package dev.nimbus.family.partizan.solve;

import org.jspecify.annotations.NullMarked;
