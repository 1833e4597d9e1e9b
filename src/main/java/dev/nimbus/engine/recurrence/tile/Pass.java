package dev.nimbus.engine.recurrence.tile;

import dev.nimbus.core.Measure;

/** What one pass over the positions finds. A table with the remoteness takes two. */
public record Pass(Measure measure, boolean misere) {}
