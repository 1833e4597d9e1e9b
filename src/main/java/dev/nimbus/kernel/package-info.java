/** Internal: solving one block, with no I/O and no Spark. */
@NullMarked
package dev.nimbus.kernel;

import org.jspecify.annotations.NullMarked;
