package dev.nimbus.cli;

import dev.nimbus.storage.Folder;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintWriter;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;

/** Runs the usual commands once, so that the launcher can archive the classes that they load. */
final class Rehearsal {
  private Rehearsal() {}

  public static void main(String[] args) throws IOException {
    String table = Files.createTempDirectory("nimbus-rehearsal").toString();
    PrintWriter nowhere = new PrintWriter(Writer.nullWriter());
    try {
      for (String[] command :
          new String[][] {
            {
              "solve",
              "nim:3",
              "--max",
              "23",
              "--block-size",
              "8000",
              "--master",
              "local[2]",
              "--out",
              table
            },
            {"probe", table, "1,2,4", "--json"},
            {"--help"}
          }) {
        Main.run(command, InputStream.nullInputStream(), nowhere, nowhere);
      }
    } finally {
      Folder.at(Path.of(table)).delete("");
    }
  }
}
