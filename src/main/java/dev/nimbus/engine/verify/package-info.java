/** Holds a table to the rules, with no help from the kernel that wrote it. */
@NullMarked
package dev.nimbus.engine.verify;

import org.jspecify.annotations.NullMarked;
