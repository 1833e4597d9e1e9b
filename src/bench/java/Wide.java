import dev.nimbus.api.command.Session;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Times every game with every goal, and every command that reads a table, and prints them worst
 * first. Each job grows from a size that the seed picks until it takes some seconds. Its last two
 * sizes are the small and the large one.
 */
final class Wide {
  private static final List<String> GOALS =
      List.of("", "--p-only", "--misere", "--remoteness", "--sorted", "--from");
  private static final Path TABLE = Run.SCRATCH.resolve("table");
  private static final Path ASKED = Run.SCRATCH.resolve("positions.csv");
  private static final Path OUTPUT = Run.SCRATCH.resolve("output");
  private static final double FIRST_WORK = 1e8;
  private static final double LONG_SECONDS = 1.8;
  private static final double PATIENCE_SECONDS = 15;

  /** The positions and the options of {@code plain chomp 14 15}. */
  private static final double BASELINE_OPTIONS = 77_558_759 * 104.0;

  private record Timed(String job, double positions, double options, Run run) {
    double nanosAnOption() {
      return 1e9 * run.seconds() / (positions * options);
    }
  }

  /** {@code growth} is how much longer ten times the work takes, and {@code solves} of verify. */
  private record Row(Timed large, double growth, double solves) {}

  private final Random random;
  private final double startSeconds;
  private final List<Row> rows = new ArrayList<>();

  /** The jobs whose largest size is still mostly start-up. */
  private final List<Row> brief = new ArrayList<>();

  private final List<Row> readers = new ArrayList<>();
  private final Set<String> readGoals = new HashSet<>();

  private Wide(long seed) throws IOException, InterruptedException {
    random = new Random(seed);
    solve(List.of("nim:2", "--max", "3"));
    startSeconds = solve(List.of("nim:2", "--max", "3")).seconds();
  }

  /** The arguments are the seed, and a regular expression that chooses among the jobs. */
  public static void main(String[] args) throws IOException, InterruptedException {
    Locale.setDefault(Locale.ROOT);
    Wide wide = new Wide(args.length > 0 ? Long.parseLong(args[0]) : 1);
    Pattern chosen = Pattern.compile(args.length > 1 ? args[1] : "");
    Run baseline = run(List.of(Run.SCRATCH + "/plain", "chomp", "14", "15"));
    for (Session.Listing game : Session.local().games()) {
      for (String goal : GOALS) {
        if (!chosen.matcher(game.example() + " " + goal).find()) {
          continue;
        }
        if (!game.name().equals("graph")) {
          wide.measure(new Sizes(game.example(), goal));
        } else if (!goal.equals("--sorted") && !goal.equals("--from")) {
          wide.measureGraph(goal);
        }
      }
    }
    Run.delete(TABLE);
    System.out.printf(
        "`plain chomp 14 15` takes %.2f ns an option.%n",
        1e9 * baseline.seconds() / BASELINE_OPTIONS);
    print("Jobs", wide.rows);
    print("Jobs that are mostly start-up", wide.brief);
    print("Commands that read a table, and the Java API", wide.readers);
  }

  private void measure(Sizes sizes) throws IOException, InterruptedException {
    List<Timed> timed = new ArrayList<>();
    for (double work = FIRST_WORK * (0.5 + random.nextDouble()); work < 1e22; work *= 6) {
      Optional<Sizes.Size> size = sizes.upTo(work);
      String job = size.map(each -> String.join(" ", each.arguments())).orElse("");
      if (size.isEmpty() || timed.stream().anyMatch(each -> each.job().equals(job))) {
        continue;
      }
      Run run = solve(size.get().arguments());
      if (run.status() > 0) {
        // The game has no such goal, or no table of this size.
        return;
      }
      double positions = run.status() == 0 ? run.number("positions") : size.get().positions();
      timed.add(new Timed(job, positions, size.get().options(), run));
      if (run.seconds() >= LONG_SECONDS) {
        break;
      }
      // A job that is nearly all start-up says little of the next size.
      work *= run.seconds() < 1.4 * startSeconds ? 30 : run.seconds() < 2 * startSeconds ? 3 : 1;
    }
    if (!timed.isEmpty()) {
      record(timed, sizes.goal());
    }
  }

  private void measureGraph(String goal) throws IOException, InterruptedException {
    List<Timed> timed = new ArrayList<>();
    Path edges = Run.SCRATCH.resolve("edges.txt");
    long small = 300_000 + random.nextInt(200_000);
    for (long vertices : new long[] {small, 10 * small}) {
      new ProcessBuilder(Run.SCRATCH + "/graph", "--make", "" + vertices, "5", "" + vertices)
          .redirectOutput(edges.toFile())
          .start()
          .waitFor();
      Run run = solve(Stream.of("graph:" + edges, goal).filter(word -> !word.isEmpty()).toList());
      timed.add(new Timed("graph:%,d vertices %s".formatted(vertices, goal), vertices, 20, run));
    }
    record(timed, "graph");
    Files.delete(edges);
  }

  private void record(List<Timed> timed, String kind) throws IOException, InterruptedException {
    Timed large = timed.get(timed.size() - 1);
    Timed small = timed.get(Math.max(0, timed.size() - 2));
    double longer = (large.run().seconds() - startSeconds) / (small.run().seconds() - startSeconds);
    double more = large.positions() * large.options() / (small.positions() * small.options());
    double solves = Double.NaN;
    if (large.run().status() == 0) {
      solves = nimbus("verify", TABLE + "", "--trust-rules").seconds() / large.run().seconds();
      if (readGoals.add(kind)) {
        read(large);
      }
    }
    boolean compares =
        large.run().status() == 0 && more > 1 && small.run().seconds() > startSeconds;
    Row row =
        new Row(large, compares ? Math.pow(longer, 1 / Math.log10(more)) : Double.NaN, solves);
    (large.run().seconds() < 2 * startSeconds ? brief : rows).add(row);
    System.err.println(line(row));
  }

  /** The first table of each goal is read in every way. */
  private void read(Timed solved) throws IOException, InterruptedException {
    String column = nimbus("export", TABLE + "", "--limit", "1").output().split(",")[0];
    String table = TABLE.toString();
    Files.write(ASKED, ApiJobs.somePositions(table, random));
    List<List<String>> commands =
        List.of(
            List.of("info", table),
            List.of("check", table, "--p-implies", column + " is not null"),
            List.of("check", table, "--p-iff", column + " is null"),
            List.of("export", table, "--limit", "100000000", "--out", OUTPUT + ".csv"),
            List.of("export", table, "--where", column + " % 97 = 1", "--out", OUTPUT + ".csv"),
            List.of("plot", table, "--out", OUTPUT + ".png"),
            List.of("probe", table, "-", "--values-only"));
    for (List<String> command : commands) {
      addReader(String.join(" ", command), solved, nimbus(command.toArray(String[]::new)));
      Files.deleteIfExists(Path.of(OUTPUT + ".csv"));
      Files.deleteIfExists(Path.of(OUTPUT + ".png"));
    }
    addReader("Java: isP", solved, run(ApiJobs.command(List.of("isP", table, ASKED + ""))));
    if (!solved.job().startsWith("graph")) {
      Run.delete(TABLE);
      List<String> words = new ArrayList<>(List.of("solve", table));
      words.addAll(List.of(solved.job().split(" ")));
      addReader("Java: solve", solved, run(ApiJobs.command(words)));
    }
  }

  /** A formula that is refuted has been checked all the same. */
  private void addReader(String command, Timed solved, Run run) {
    if (run.status() <= 1) {
      String job = command.replaceAll(" (--out )?target/\\S+", "") + ", of " + solved.job();
      readers.add(new Row(new Timed(job, solved.positions(), 20, run), Double.NaN, Double.NaN));
    }
  }

  private static Run solve(List<String> arguments) throws IOException, InterruptedException {
    Run.delete(TABLE);
    return nimbus(
        Stream.of(List.of("solve"), arguments, List.of("--json", "--out", TABLE.toString()))
            .flatMap(List::stream)
            .toArray(String[]::new));
  }

  private static Run nimbus(String... arguments) throws IOException, InterruptedException {
    return run(Stream.concat(Stream.of("bin/nimbus"), Stream.of(arguments)).toList());
  }

  private static Run run(List<String> command) throws IOException, InterruptedException {
    Redirect input = command.contains("-") ? Redirect.from(ASKED.toFile()) : Redirect.PIPE;
    return Run.of(command, input, PATIENCE_SECONDS);
  }

  private static void print(String title, List<Row> rows) {
    System.out.println("\n" + title);
    System.out.println(
        "\n| Job | Seconds | ns an option | ns a position | Cores busy | Peak memory | Ten times the work | `verify`, in solves |");
    System.out.println("|---|---|---|---|---|---|---|---|");
    rows.stream()
        .sorted(Comparator.comparingDouble(row -> -row.large().nanosAnOption()))
        .map(Wide::line)
        .forEach(System.out::println);
  }

  private static String line(Row row) {
    Timed large = row.large();
    Run run = large.run();
    return "| `%s` | %s%.1f | %.3g | %.3g | %.1f | %.1f GB | %.0f | %.1f |"
        .formatted(
            large.job(),
            run.status() == Run.STOPPED ? "over " : "",
            run.seconds(),
            large.nanosAnOption(),
            1e9 * run.seconds() / large.positions(),
            run.cpuSeconds() / run.seconds(),
            run.peakBytes() / 1e9,
            row.growth(),
            row.solves())
        .replace("NaN", "");
  }
}
