/** A typed request and result for each command, and the list of families. Internal. */
@NullMarked
package dev.nimbus.api.command;

import org.jspecify.annotations.NullMarked;
