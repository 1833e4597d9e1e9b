/** The rows of a partizan table, which its kernel and its check both give. */
@NullMarked
package dev.nimbus.family.partizan.winners;

import org.jspecify.annotations.NullMarked;
