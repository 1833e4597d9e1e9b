/** Finds rows in the files of a finished table. */
@NullMarked
package dev.nimbus.table.read;

import org.jspecify.annotations.NullMarked;
