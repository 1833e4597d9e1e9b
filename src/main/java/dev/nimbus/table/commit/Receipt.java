package dev.nimbus.table.commit;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.nimbus.table.format.Part;
import dev.nimbus.table.format.TableFile;
import dev.nimbus.table.format.Totals;
import java.io.Serializable;
import java.util.List;
import java.util.Map;

/** What a finished block wrote, and where it lies until the table is published. */
public record Receipt(
    long block,
    Totals totals,
    Map<Part, TableFile> files,
    @JsonProperty("letters") List<String> messages)
    implements Serializable {}
