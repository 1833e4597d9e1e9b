/** Internal: checking a stored table against the rules, with no kernel. */
@NullMarked
package dev.nimbus.verify;

import org.jspecify.annotations.NullMarked;
