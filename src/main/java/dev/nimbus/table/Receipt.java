package dev.nimbus.table;

import java.io.Serializable;
import java.util.List;
import java.util.Map;

/** What a finished block wrote, and where it lies until the table is published. */
public record Receipt(long block, Totals totals, Map<Part, TableFile> files, List<String> letters)
    implements Serializable {}
