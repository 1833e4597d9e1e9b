/** Makes a table, a survey or an output file appear whole or not at all. */
@NullMarked
package dev.nimbus.table.commit;

import org.jspecify.annotations.NullMarked;
