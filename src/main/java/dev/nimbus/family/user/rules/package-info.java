/** Compiles, loads and guards a user's code. */
@NullMarked
package dev.nimbus.family.user.rules;

import org.jspecify.annotations.NullMarked;
