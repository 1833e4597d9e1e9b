/** Chomp. */
@NullMarked
package dev.nimbus.family.chomp.rules;

import org.jspecify.annotations.NullMarked;
