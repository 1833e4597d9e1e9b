/** A token on a graph whose edges come from files. */
@NullMarked
package dev.nimbus.family.graph;

import org.jspecify.annotations.NullMarked;
