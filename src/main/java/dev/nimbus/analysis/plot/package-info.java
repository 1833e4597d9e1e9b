/** Draws tables as PNG or SVG. */
@NullMarked
package dev.nimbus.analysis.plot;

import org.jspecify.annotations.NullMarked;
