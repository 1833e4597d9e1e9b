package dev.nimbus.cli;

import java.nio.file.Files;
import dev.nimbus.storage.Folder;
import java.io.IOException;
import java.io.InputStream;
import java.util.Map;
import java.io.PrintWriter;

/** Runs the usual commands once, so that the launcher can archive the classes that they load. */
final class Rehearsal {
  private Rehearsal() {}

  public static void main(String[] args) throws IOException {
    String table = Files.createTempDirectory("nimbus-rehearsal").toString();
    PrintWriter nowhere = new PrintWriter(java.io.Writer.nullWriter());
    try {
      for (String[] command :
          new String[][] {
            {"solve", "nim:3", "--max", "63", "--block-size", "100000", "--out", table, "--json"},
            {"verify", table, "--samples", "2"},
            {"probe", table, "1,2,4"},
            {"info", table},
            {"--help"}
          }) {
        Main.run(command, InputStream.nullInputStream(), nowhere, nowhere);
      }
    } finally {
      Folder.at(table, Map.of()).delete("");
    }
  }
}
