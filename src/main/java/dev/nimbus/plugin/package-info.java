/** Internal: users' own games, from a source file or a jar. */
@NullMarked
package dev.nimbus.plugin;

import org.jspecify.annotations.NullMarked;
