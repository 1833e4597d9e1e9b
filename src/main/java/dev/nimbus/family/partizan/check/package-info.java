/** Checks Angel tables, and certificates of the devil's wins. */
@NullMarked
package dev.nimbus.family.partizan.check;

import org.jspecify.annotations.NullMarked;
