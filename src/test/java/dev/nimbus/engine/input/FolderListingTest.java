package dev.nimbus.engine.input;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** No file of a folder gains or loses edges in silence. */
class FolderListingTest {
  @TempDir Path folder;

  private Path write(String name, String content) throws IOException {
    Files.createDirectories(folder.resolve(name).getParent());
    return Files.writeString(folder.resolve(name), content);
  }

  private String read() throws IOException {
    return ReadGraph.of(folder, "", 4, new ArrayList<>());
  }

  @BeforeEach
  void writeOneEdge() throws IOException {
    write("a.csv", "1,2");
  }

  @Test
  void markersArePassedOver() throws IOException {
    for (String marker :
        List.of("_SUCCESS", ".a.csv.crc", "_committed_7", "_started_7", "_metadata", ".DS_Store")) {
      write(marker, "8,9");
    }
    Files.createDirectory(folder.resolve("_temporary"));
    write("kind=old/part-00000.csv", "2,3");
    assertThat(read()).isEqualTo("1>2 2>3");
  }

  @ParameterizedTest
  @CsvSource({
    "_b.csv, _b.csv, hidden",
    "._b.csv, ._b.csv, hidden",
    ".b.csv, .b.csv, hidden",
    "_more/b.csv, _more/b.csv, hidden",
    "README, README, a note",
    "a.csv~, a.csv~, a backup",
    "a.csv.bak, a.csv.bak, a backup",
    "a (1).csv, a (1).csv, a backup",
    "old/a.csv, old/a.csv, a backup",
    "a.csv.1, a.csv, another ending",
    "about.txt, about.txt, another ending",
    "_temporary/0/b.csv, _temporary, has not finished",
    "_started_7, _started_7, has not finished",
    "_delta_log/0.json, _delta_log, format(\"delta\")",
    ".hoodie/hoodie.properties, .hoodie, format(\"hudi\")",
    "metadata/v1.metadata.json, v1.metadata.json, format(\"iceberg\")"
  })
  void aDoubtfulFileIsNamed(String name, String named, String cause) throws IOException {
    write(name, "2,3");
    assertThatThrownBy(this::read).hasMessageContainingAll(named, cause);
  }

  @Test
  void aFileThatACommitRemovedIsNamed() throws IOException {
    write("_committed_7", "{\"added\":[],\"removed\":[\"a.csv\"]}");
    assertThatThrownBy(this::read).hasMessageContaining("a.csv was removed");
  }

  @Test
  void aBrokenLinkIsNamed() throws IOException {
    Files.createSymbolicLink(folder.resolve("b.csv"), folder.resolve("absent"));
    assertThatThrownBy(this::read).hasMessageContaining("b.csv is a broken link");
  }

  @ParameterizedTest
  @CsvSource({"r--------", "---------"})
  void anUnreadableSubfolderIsNamed(String permissions) throws IOException {
    Path file = write("more/b.csv", "2,3");
    Files.setPosixFilePermissions(file.getParent(), PosixFilePermissions.fromString(permissions));
    assumeFalse(Files.isReadable(file), "the superuser reads everything");
    assertThatThrownBy(this::read).hasMessageContaining("more");
  }

  @Test
  void spellingsAreComparedAcrossFiles() throws IOException {
    write("b.csv", "2.0,3");
    assertThatThrownBy(this::read).hasMessageContaining("'2' and '2.0'");
  }

  @Test
  void aFirstLineMayRecurInAnotherFileButNotAsItsHeader() throws IOException {
    write("b.csv", "x,y");
    write("c.csv", "1,2\n2,x");
    assertThat(read()).isEqualTo("1>2 2>x x>y");
    write("b.csv", "Task,Needs\nx,y");
    write("c.csv", "Task,Needs\ny,z");
    assertThatThrownBy(this::read).hasMessageContainingAll("b.csv, line 1", "never recur");
  }
}
