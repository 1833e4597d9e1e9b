/** Internal: Parquet files, the manifest, the digest and look-ups, with no Spark. */
@NullMarked
package dev.nimbus.table;

import org.jspecify.annotations.NullMarked;
