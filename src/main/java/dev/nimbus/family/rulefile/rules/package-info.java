/** From the text of a rule file to its game: the pieces of its moves, its rank and its code. */
@NullMarked
package dev.nimbus.family.rulefile.rules;

import org.jspecify.annotations.NullMarked;
