/** Finds the values of listed options, for the plain kernels and the plain check alike. */
@NullMarked
package dev.nimbus.engine.plain.options;

import org.jspecify.annotations.NullMarked;
