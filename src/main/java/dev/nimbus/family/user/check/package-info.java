/** Holds what a game declares to its list of options. */
@NullMarked
package dev.nimbus.family.user.check;

import org.jspecify.annotations.NullMarked;
