/** The interfaces by which a family of games joins in. The engine knows no family. */
@NullMarked
package dev.nimbus.engine;

import org.jspecify.annotations.NullMarked;
