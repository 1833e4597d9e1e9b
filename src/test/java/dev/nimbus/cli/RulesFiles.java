package dev.nimbus.cli;

import com.fasterxml.jackson.databind.JsonNode;
import dev.nimbus.testing.Run;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;

/** Writes users' rules into a folder, and runs commands on them. */
abstract class RulesFiles {
  @TempDir Path directory;

  Path table() {
    return directory.resolve("table");
  }

  /** Writes a game whose members begin on line 4. */
  String rules(String kind, String members) throws IOException {
    String source =
        "import dev.nimbus.game.*;\nimport java.util.*;\npublic class Mine implements %s {\n%s\n}\n";
    return "rules:"
        + Files.writeString(directory.resolve("Mine.java"), source.formatted(kind, members));
  }

  String heaps(int heaps, String options, String more) throws IOException {
    return rules(
        "HeapGame",
        "public int heaps() { return %d; }\npublic void options(long[] p, Options out) { %s }\n%s"
            .formatted(heaps, options, more));
  }

  Run solve(String game, String options) {
    return Shell.run("solve --json " + options + " --out", table(), game);
  }

  JsonNode probe(String position) throws IOException {
    return Shell.run("probe --json --trust-rules", table(), position).succeeded().json();
  }
}
