/** Internal: checking that the devil traps the angel. It shares nothing with the solver. */
@NullMarked
package dev.nimbus.certificate;

import org.jspecify.annotations.NullMarked;
