/** Failures, settings, mex and the other small parts that every layer shares. */
@NullMarked
package dev.nimbus.core;

import org.jspecify.annotations.NullMarked;
