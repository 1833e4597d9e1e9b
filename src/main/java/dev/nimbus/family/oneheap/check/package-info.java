/** Checks a sequence against the rules. */
@NullMarked
package dev.nimbus.family.oneheap.check;

import org.jspecify.annotations.NullMarked;
