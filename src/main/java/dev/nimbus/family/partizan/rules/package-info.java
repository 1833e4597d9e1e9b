/** The rules of the partizan games. */
@NullMarked
package dev.nimbus.family.partizan.rules;

import org.jspecify.annotations.NullMarked;
