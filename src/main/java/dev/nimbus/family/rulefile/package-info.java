/** Games on heaps whose rules are a file of arithmetic, and the tables of their positions. */
@NullMarked
package dev.nimbus.family.rulefile;

import org.jspecify.annotations.NullMarked;
