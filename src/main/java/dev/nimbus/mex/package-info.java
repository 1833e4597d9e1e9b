/** Internal: sets of values and their least absent member. */
@NullMarked
package dev.nimbus.mex;

import org.jspecify.annotations.NullMarked;
