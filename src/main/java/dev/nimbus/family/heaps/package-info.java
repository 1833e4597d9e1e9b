/** Games on a fixed number of heaps, such as Nim and Wythoff's game. */
@NullMarked
package dev.nimbus.family.heaps;

import org.jspecify.annotations.NullMarked;
