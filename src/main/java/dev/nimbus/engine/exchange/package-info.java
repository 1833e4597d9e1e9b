/** Runs blocks wave by wave, and carries their messages. */
@NullMarked
package dev.nimbus.engine.exchange;

import org.jspecify.annotations.NullMarked;
