/** The expressions of rule files, and of the braces in a family's spec. */
@NullMarked
package dev.nimbus.core.arithmetic;

import org.jspecify.annotations.NullMarked;
