/** Games that users write, in a source file or a jar. */
@NullMarked
package dev.nimbus.family.user;

import org.jspecify.annotations.NullMarked;
