/** What is to be solved, and the ways to solve it. It knows no job and no reader. */
@NullMarked
package dev.nimbus.engine.model;

import org.jspecify.annotations.NullMarked;
