/** What a table records: its spec, columns, totals and manifest. */
@NullMarked
package dev.nimbus.table.format;

import org.jspecify.annotations.NullMarked;
