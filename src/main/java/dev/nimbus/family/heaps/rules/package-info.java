/** The built-in games on several heaps. */
@NullMarked
package dev.nimbus.family.heaps.rules;

import org.jspecify.annotations.NullMarked;
