package dev.nimbus.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.nimbus.table.format.Part;
import dev.nimbus.testing.Problems;
import dev.nimbus.testing.Sparks;
import dev.nimbus.testing.Tables;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.commons.io.EndianUtils;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.Util;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ParquetEdgesTest {
  @TempDir Path directory;

  private Path write(String name, String... partitions) {
    Path folder = directory.resolve(name);
    Sparks.session()
        .sql(
            "select * from values ('a/b', 'c+d'), ('a/b', '7'), ('c+d', '7'), ('x=%', 'a/b') as edges(src, dst)")
        .selectExpr("*", "1 as weight")
        .coalesce(1)
        .write()
        .partitionBy(partitions)
        .parquet(folder.toString());
    return folder;
  }

  @Test
  void aPartitionedFolderIsTheSameGraph() throws IOException {
    JsonNode plain = Shell.solve("graph:" + write("plain"), directory.resolve("0"));
    for (String columns : List.of("src", "dst", "src-dst")) {
      JsonNode table =
          Shell.solve(
              "graph:" + write(columns, columns.split("-")), directory.resolve("of-" + columns));
      assertThat(table.path("edges_digest")).isEqualTo(plain.path("edges_digest"));
    }
    Files.move(directory.resolve("src/src=x%3D%25"), directory.resolve("src/src=y"));
    Shell.run("solve graph:" + directory.resolve("src") + " --out", directory.resolve("of-src"))
        .failed(2, "input has changed");
  }

  @Test
  void bothKindsOfLz4AreRead() throws IOException {
    Path framed = directory.resolve("framed");
    Sparks.session()
        .sql("select id + 1 as src, id as dst from range(49)")
        .coalesce(1)
        .write()
        .option("compression", "lz4")
        .parquet(framed.toString());
    JsonNode bare =
        Shell.solve("graph:src/test/resources/graphs/lz4.parquet", directory.resolve("0"));
    assertThat(bare.path("p_positions").asInt()).isEqualTo(25);
    assertThat(Shell.solve("graph:" + framed, directory.resolve("1")).path("edges_digest"))
        .isEqualTo(bare.path("edges_digest"));
  }

  @Test
  void aColumnThatIsLongerThanTheFooterSaysIsRefused() {
    Shell.run("solve graph:src/test/resources/graphs/short-chunk.parquet --out", directory)
        .failed(2, "runs past the length", "early writer");
  }

  @Test
  void brotliIsRefusedByName() throws IOException {
    Tables.write(Problems.plan("nim:2 --max 3", 0), directory.resolve("table"));
    byte[] bytes = Files.readAllBytes(directory.resolve("table").resolve(Part.VALUES.path(0)));
    int start = bytes.length - 8 - EndianUtils.readSwappedInteger(bytes, bytes.length - 8);
    FileMetaData footer =
        Util.readFileMetaData(new ByteArrayInputStream(bytes, start, bytes.length));
    footer
        .getRow_groups()
        .get(0)
        .getColumns()
        .forEach(column -> column.getMeta_data().setCodec(CompressionCodec.BROTLI));
    ByteArrayOutputStream file = new ByteArrayOutputStream();
    file.write(bytes, 0, start);
    Util.writeFileMetaData(footer, file);
    EndianUtils.writeSwappedInteger(file, file.size() - start);
    file.write(bytes, 0, 4);
    Path edges = Files.write(directory.resolve("edges.parquet"), file.toByteArray());
    Shell.run("solve graph:" + edges + " --columns h0,h1 --out", directory.resolve("graph"))
        .failed(2, "BROTLI", "zstd");
  }
}
