package dev.nimbus.engine.input;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.nimbus.core.Failure;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.RandomAccessFile;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.TreeSet;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Every form of a file gives the clean file's graph, or a message that says what to do. */
class EdgeListLoaderTest {
  private static final String NUMBERS = "1>2 1>3 2>3";
  private static final String CLEAN = "src,dst\nAnn,Zo\u00eb\nZo\u00eb,New York\n";
  private static final String NAMES = "Ann>Zo\u00eb Zo\u00eb>New York";

  @TempDir Path directory;
  private final List<String> notes = new ArrayList<>();

  private String read(Path input, String options, long sliceBytes) throws IOException {
    return ReadGraph.of(input, options, sliceBytes, notes);
  }

  private Path file(byte[] content) throws IOException {
    return Files.write(directory.resolve("edges.txt"), content);
  }

  private Path file(String escaped) throws IOException {
    return file(escaped.translateEscapes().getBytes(StandardCharsets.UTF_8));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          1,2\\n1,3\\n2,3\\n                                        |                  |
          1;2\\r\\n1;3\\r\\n2;3                                     |                  |
          1\\t2\\r1\\t\\t3\\r2 3\\t\\r                              |                  |
          `  1   2 \\n1\\t3\\n\\n \\n2 3\\n1 2\\n`                  |                  |
          "1", "2"\\n,,\\n1 ,3,\\n"",""\\n;;\\n2,3 # why            |                  |
          `# SNAP\\n# FromNodeId\\tToNodeId\\n1\\t2\\n% x\\n1\\t3\\n2\\t3` |           |
          `# target source\\n2 1\\n3 1 #x\\n3 2`                    |                  |
          SRC,Dst\\n1,2\\n1,3\\n2,3                                 |                  |
          Target;Source\\n2;1\\n3;1\\n3;2                           |                  |
          ,weight,to,from\\n0,1.5,2,1\\n1,,3,1\\n2,"a,""b",3,2      |                  |
          from,note,to\\n1,"two\\nlines",2\\n1,"4,5\\n6,7",3\\n2,,3 |                  |
          Edges from A to B\\n\\nsource target\\n1 2\\n1 3\\n2 3    |                  |
          Made,2024\\nsrc,dst\\n1,2\\n1,3\\n2,3                     |                  |
          sep=;\\n1;2\\n1;3\\n2;3                                   |                  |
          My graph\\n1,2\\n1,3\\n2,3                                | skip=1           |
          u,v\\n1,2\\n1,3\\n2,3                                     | header=true      |
          a,b,c\\n2,x,1\\n3,y,1\\n3,z,2                             | columns=C,a      |
          1 2 0.5\\n1 3 1 1\\n2 3                                   | columns=1,2      |
          2:1\\n3:1\\n3:2                                           | delimiter=: reverse |
          1 2 3\\n2 3\\n3\\n4                                       | format=adjacency | 1>2 1>3 2>3 4
          3:\\n1: 2, 3\\n2: 3                                       | format=adjacency |
          2,1\\n3,1,2,,\\n9,,                                       | format=adjacency reverse | 1>2 1>3 2>3 9
          1,2 3,4 5,6                                               | format=adjacency delimiter=space header=false | 1,2>3,4 1,2>5,6
          4 3\\n1 2\\n1 3\\n2 3                                     | format=contest   | 1>2 1>3 2>3 4
          3 1\\n0 1                                                 | format=contest   | 0>1 2
          3 1\\n1 2                                                 | format=edges     | 1>2 3>1
          3 1\\n1 4                                                 |                  | 1>4 3>1
          1 0                                                       |                  | 1>0
          007,7\\n7,-0\\n"#1",Room #5                               |                  | `#1>Room #5 007>7 7>-0`
          1,2;1,1\\n1,1;0,1                                         |                  | 1,1>0,1 1,2>1,1
          from,to\\nto,fro                                          | header=false     | from>to to>fro
          start,left\\nleft,end                                     |                  | left>end start>left
          """)
  void formsOfText(String content, String options, String graph) throws IOException {
    for (long sliceBytes : List.of(1L, 5L, 1000L)) {
      assertThat(read(file(content), options == null ? "" : options, sliceBytes))
          .isEqualTo(graph == null ? NUMBERS : graph);
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          1 2\\r\\n\\r\\n3\\r\\n                 |                  | line 3: '3' is a lone id | --format adjacency
          1,2,5\\n2,3,6                          |                  | line 1: '1,2,5' has a third field | --columns
          3 2\\n1 2\\n2 3                        |                  | 'n m'            | --format contest
          u v\\n1 2                              |                  | line 1           | --no-header
          node1,node2\\na,b                      |                  | line 1           | --header
          a,b\\nfrom,to\\nc,d                    |                  | line 1           | --skip-lines
          1,2\\nsrc,dst\\n2,3                    |                  | line 1           | --no-header
          src,dst\\n1,2\\nsrc,dst\\n2,3          |                  | line 3           | repeats the header
          src,dst,w\\n1,,5                       |                  | line 2           | lacks its source or its target
          src,dst,w\\nSmith, J,Ann,5             |                  | line 2           | more fields than the header
          source,from,to\\n1,2,3                 |                  | line 1           | --columns
          src,dst\\n1,2                          | columns=a,b      | line 1           | no header with the columns a and b
          1,2\\n"2,3\\n3,4                       |                  | line 2           | not closed
          1,2\\n"2,3\\n3",4                      |                  | line 2           | is a quote missing
          1,2\\n"2"x,3                           |                  | line 2           | closing quote
          a,#b\\n#b,c                            |                  | line 1           | quote such an id
          a,b # why                              |                  | line 1           | comment
          1\\t2,3                                | format=adjacency | line 1           | --delimiter
          1 2\\n2 3\\0                           |                  | line 2           | not text
          3 3\\n1 2\\n2 3                        | format=contest   | promises 3 edges | 2 follow
          3 2\\n0 1\\n2 3                        | format=contest   | promises 3 vertices | both 0 and 3
          3 2\\n1 2\\n2 4                        | format=contest   | line 3           | not among the 3
          a b                                    | format=contest   | line 1           | 'n m'
          99999999999 0                          | format=contest   | 99,999,999,999 vertices | limit
          PK\\3\\4                               |                  | zip              | gzip
          PAR1\\25 and no more                   |                  | edges.txt        | cannot be read
          """)
  void whatWouldBeAGuessIsRefused(String content, String options, String where, String advice) {
    for (long sliceBytes : List.of(3L, 1000L)) {
      assertThatThrownBy(() -> read(file(content), options == null ? "" : options, sliceBytes))
          .isInstanceOf(Failure.class)
          .hasMessageContainingAll(where, advice);
    }
  }

  @ParameterizedTest
  @CsvSource({
    "UTF-8, false",
    "UTF-8, true",
    "UTF-16LE, true",
    "UTF-16BE, true",
    "UTF-16LE, false",
    "UTF-32LE, true",
    "windows-1252, false"
  })
  void charsetsPlainAndInGzip(String charset, boolean marked) throws IOException {
    byte[] bytes = ((marked ? "\ufeff" : "") + CLEAN).getBytes(charset);
    assertThat(read(file(bytes), "", 4)).isEqualTo(NAMES);
    assertThat(read(file(gzip(bytes)), "", 4)).isEqualTo(NAMES);
  }

  /** In two members, as joined files are. */
  private static byte[] gzip(byte[] bytes) throws IOException {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    for (int[] range : new int[][] {{0, bytes.length / 2}, {bytes.length / 2, bytes.length}}) {
      try (OutputStream member = new GZIPOutputStream(out)) {
        member.write(bytes, range[0], range[1] - range[0]);
      }
    }
    return out.toByteArray();
  }

  @Test
  void aCharsetIsNamedOrRefusedButNeverMixed() throws IOException {
    assertThat(read(file("\u0434,\u044f".getBytes("KOI8-R")), "encoding=koi8-r header=false", 9))
        .isEqualTo("\u0434>\u044f");
    Path mixed = file("a,\u00c3\u00a9\nb,\u00e9\n".getBytes(StandardCharsets.ISO_8859_1));
    assertThatThrownBy(() -> read(mixed, "", 4)).hasMessageContainingAll("line 2", "--encoding");
    byte[] whole = gzip(CLEAN.getBytes(StandardCharsets.UTF_8));
    assertThatThrownBy(() -> read(file(Arrays.copyOf(whole, whole.length - 9)), "", 4))
        .hasMessageContaining("cut short");
  }

  @Test
  void theFilesOfAFolderMayDiffer() throws IOException {
    Files.writeString(directory.resolve("a.csv"), "dst,src\n2,1\n");
    Files.write(
        Files.createDirectory(directory.resolve("day=2")).resolve("b.csv.gz"),
        gzip("1 3\n2 x".getBytes(StandardCharsets.UTF_8)));
    Files.writeString(directory.resolve("_SUCCESS"), "?");
    Files.writeString(directory.resolve("empty"), "");
    assertThat(read(directory, "", 4)).isEqualTo("1>2 1>3 2>x");
    assertThat(notes)
        .singleElement()
        .asString()
        .contains("b.csv.gz, line 2: 'x'", "all ids are text");
  }

  @Test
  void theFastPathReadsNumbersOfEveryLength() throws IOException {
    Random random = new Random(1);
    List<String> edges =
        Stream.generate(
                () ->
                    (random.nextLong() >> random.nextInt(64))
                        + ">"
                        + (random.nextLong() >>> 1 + random.nextInt(63)))
            .limit(20_000)
            .toList();
    String text = String.join("\n", edges).replace('>', ' ');
    assertThat(read(file(text), "", 200_000)).isEqualTo(String.join(" ", new TreeSet<>(edges)));
    assertThat(notes).isEmpty();
    for (String odd :
        List.of("007", "9223372036854775808", "18446744073709551617", "1e3", "1".repeat(30))) {
      assertThat(read(file("1 2\n3 " + odd + "\n4 5".repeat(40)), "", 1000))
          .isEqualTo("1>2 3>" + odd + " 4>5");
    }
  }

  @Test
  void aLongLineIsRefusedWithoutBeingRead() throws IOException {
    Path file = file("1 2\n" + "7".repeat(Lines.LONGEST + 1));
    try (RandomAccessFile sparse = new RandomAccessFile(file.toFile(), "rw")) {
      sparse.setLength(1L << 36);
    }
    assertThatThrownBy(() -> read(file, "", 1 << 26))
        .hasMessageContainingAll("line 2", "limit of 1 MiB");
  }

  @Test
  @Timeout(120)
  void noMutationCrashesAndSlicesNeverChangeTheResult() throws IOException {
    Random random = new Random(7);
    List<String> seeds =
        List.of(
            CLEAN,
            "4 3\n1 2\n1 3\n2 3\n",
            "# c\nTitle\n\nw;to;from\r\n\"a\"\"\nb\";2;1\r\n;3;1",
            "1: 2, 3\n2\t3\n",
            "10\t20\n".repeat(20));
    List<String> options =
        List.of("", "", "format=adjacency", "format=contest", "columns=2,1", "header=true reverse");
    byte[] alphabet =
        "0019-,;\t  \"\"\n\n\r#%:a\0\u00e9\u00c2\u00a0\u0081\u00ff"
            .getBytes(StandardCharsets.ISO_8859_1);
    int accepted = 0;
    for (int round = 0; round < 3000; round++) {
      byte[] bytes =
          seeds
              .get(random.nextInt(seeds.size()))
              .getBytes(random.nextInt(9) == 0 ? "UTF-16" : "UTF-8");
      bytes = random.nextInt(9) == 0 ? gzip(bytes) : bytes;
      for (int change = random.nextInt(4); change > 0; change--) {
        bytes[random.nextInt(bytes.length)] = alphabet[random.nextInt(alphabet.length)];
      }
      Path file =
          file(random.nextInt(5) == 0 ? Arrays.copyOf(bytes, random.nextInt(bytes.length)) : bytes);
      String given = options.get(random.nextInt(options.size()));
      Optional<String> whole = attempt(file, given, 1000);
      assertThat(attempt(file, given, 9 + random.nextInt(30)))
          .as("round " + round)
          .isEqualTo(whole);
      accepted += whole.isPresent() ? 1 : 0;
    }
    assertThat(accepted).isBetween(500, 2500);
  }

  private Optional<String> attempt(Path file, String options, long sliceBytes) throws IOException {
    try {
      return Optional.of(read(file, options, sliceBytes));
    } catch (Failure refusal) {
      assertThat(refusal.kind()).isEqualTo(Failure.Kind.REFUSED);
      return Optional.empty();
    }
  }
}
