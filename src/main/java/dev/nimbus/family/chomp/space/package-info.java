/** The positions of a bar: their text, their numbers and their blocks. */
@NullMarked
package dev.nimbus.family.chomp.space;

import org.jspecify.annotations.NullMarked;
