/** Reads and writes the Parquet files of rows. */
@NullMarked
package dev.nimbus.table.parquet;

import org.jspecify.annotations.NullMarked;
