/** Internal: arguments in, text and JSON out. */
@NullMarked
package dev.nimbus.cli;

import org.jspecify.annotations.NullMarked;
