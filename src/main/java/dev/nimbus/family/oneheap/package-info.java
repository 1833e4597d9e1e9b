/** Games on one heap: their sequences, and the tables that are made from them. */
@NullMarked
package dev.nimbus.family.oneheap;

import org.jspecify.annotations.NullMarked;
