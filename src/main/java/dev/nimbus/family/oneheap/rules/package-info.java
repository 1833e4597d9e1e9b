/** Subtraction games, octal and hexadecimal games, and other one-heap games. */
@NullMarked
package dev.nimbus.family.oneheap.rules;

import org.jspecify.annotations.NullMarked;
