/** The walk through the prefixes of such a table, which its kernel and its check share. */
@NullMarked
package dev.nimbus.engine.prefix.walk;

import org.jspecify.annotations.NullMarked;
