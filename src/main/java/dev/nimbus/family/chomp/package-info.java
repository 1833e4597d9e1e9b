/** Games on a bar whose rows never grow longer from top to bottom. */
@NullMarked
package dev.nimbus.family.chomp;

import org.jspecify.annotations.NullMarked;
