import dev.nimbus.api.GameTable;
import dev.nimbus.api.Nimbus;
import dev.nimbus.api.command.Session;
import dev.nimbus.core.storage.Folder;
import dev.nimbus.table.format.Manifest;
import dev.nimbus.table.format.Page;
import dev.nimbus.table.format.Part;
import dev.nimbus.table.format.TableFile;
import dev.nimbus.table.parquet.RowFile;
import dev.nimbus.table.read.Table;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.apache.spark.sql.SparkSession;

/** Programs that use the Java API, each of which {@link Wide} times as a process. */
final class ApiJobs {
  private static final int PAGES = 100;
  private static final int ROWS_A_PAGE = 1000;

  private ApiJobs() {}

  static List<String> command(List<String> arguments) {
    return Stream.concat(
            Stream.of(
                ProcessHandle.current().info().command().orElseThrow(),
                "@conf/jvm.options",
                "@conf/collector.options",
                "-cp",
                System.getProperty("java.class.path"),
                ApiJobs.class.getName()),
            arguments.stream())
        .toList();
  }

  /** The arguments are {@code solve TABLE GAME OPTION...}, or {@code isP TABLE FILE}. */
  public static void main(String[] args) throws IOException {
    if (args[0].equals("solve")) {
      try (SparkSession spark =
          SparkSession.builder()
              .master("local[*]")
              .config("spark.driver.bindAddress", "127.0.0.1")
              .config("spark.driver.host", "127.0.0.1")
              .config("spark.ui.enabled", "false")
              .getOrCreate()) {
        Nimbus.solve(spark, args[2], args[1], Stream.of(args).skip(3).toArray(String[]::new));
      }
      return;
    }
    GameTable table = Nimbus.open(args[1]);
    System.out.println(
        Files.readAllLines(Path.of(args[2])).stream()
            .map(line -> Stream.of(line.split(",")).mapToLong(Long::parseLong).toArray())
            .filter(table::isP)
            .count());
  }

  /** Stored P-positions, from some pages of a table. */
  static List<String> somePositions(String directory, Random random) {
    Session session = Session.local();
    Folder folder = session.folder(directory);
    Table table = session.catalogue().open(folder, Manifest.read(folder), false).table();
    List<TableFile> files =
        table.files(Part.P_POSITIONS).stream().filter(file -> file.rows() > 0).toList();
    List<String> lines = new ArrayList<>();
    for (int drawn = 0; drawn < PAGES; drawn++) {
      RowFile file = table.open(Part.P_POSITIONS, files.get(random.nextInt(files.size())));
      Page page = file.page(random.nextInt(file.pages()));
      random
          .ints(ROWS_A_PAGE, 0, page.rows())
          .mapToObj(row -> LongStream.of(page.position(row, table.schema().keys().size())))
          .forEach(row -> lines.add(row.mapToObj(Long::toString).collect(Collectors.joining(","))));
    }
    return lines;
  }
}
