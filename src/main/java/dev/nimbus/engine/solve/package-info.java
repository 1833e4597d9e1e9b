/** The jobs that write a table or a survey, and resume one. */
@NullMarked
package dev.nimbus.engine.solve;

import org.jspecify.annotations.NullMarked;
