/** Reads graphs from the files that people have. See docs/graphs.md for the forms. */
@NullMarked
package dev.nimbus.edgelist;

import org.jspecify.annotations.NullMarked;
