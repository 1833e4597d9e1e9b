package dev.nimbus.engine.search;

import dev.nimbus.core.Failure;
import dev.nimbus.core.Setting;
import dev.nimbus.engine.read.SolvedPosition;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Predicate;

/**
 * A position whose value a search finds when it is first asked for. In misere play only its outcome
 * is sought.
 */
public record SearchedPosition(NimberSearch search, long[] columns) implements SolvedPosition {
  /** Refuses a position whose value is not found in time. */
  public static SearchedPosition solve(NimberSearch search, String text) {
    SearchedPosition position = new SearchedPosition(search, search.game().parse(text));
    position.value();
    return position;
  }

  private SearchGame game() {
    return search.game();
  }

  List<long[]> components() {
    return search.components(List.of(columns));
  }

  @Override
  public String position() {
    return game().format(columns);
  }

  @Override
  public long value() {
    List<long[]> parts = components();
    search.restartClock();
    try {
      return !game().misere() ? search.nimber(parts) : search.has(parts, 0) ? 0 : 1;
    } catch (NimberSearch.Unfinished e) {
      String subject = game().spec() + " at " + position();
      String known =
          game().misere()
              ? "its outcome is open"
              : "its value may still be "
                  + Nimbers.describe(search.known(NimberSearch.unpaired(parts)));
      throw (e.isLate()
              ? Failure.refused(
                  "%s has too many positions after it to work out in time, and %s; allow more %s, search with no limit by %s, or write a table with solve"
                      .formatted(subject, known, Setting.SECONDS, Setting.OUT))
              : Failure.refused(
                  subject
                      + " has too many positions after it to work out on the spot; write a table with solve, and name that as table:DIR"))
          .because(e);
    } finally {
      search.save();
    }
  }

  @Override
  public boolean hasOutcomeOnly() {
    return game().misere() && value() != 0;
  }

  @Override
  public OptionalLong remoteness() {
    return OptionalLong.empty();
  }

  @Override
  public List<List<SolvedPosition>> options() {
    return game().options(columns).stream().map(this::solved).toList();
  }

  private List<SolvedPosition> solved(List<long[]> parts) {
    return parts.stream().<SolvedPosition>map(part -> new SearchedPosition(search, part)).toList();
  }

  /** Those that are known to have the value come first. The list ends when the time does. */
  @Override
  public boolean options(long value, Predicate<List<SolvedPosition>> more) {
    List<List<long[]>> options = new ArrayList<>(game().options(columns));
    options.sort(
        Comparator.comparing(
            option -> search.known(search.components(option)) != Nimbers.of(value)));
    search.restartClock();
    try {
      for (List<long[]> option : options) {
        List<long[]> parts = search.components(option);
        boolean has =
            game().misere() ? search.has(parts, 0) == (value == 0) : search.has(parts, value);
        if (has && !more.test(solved(option))) {
          return false;
        }
      }
      return true;
    } catch (NimberSearch.Unfinished e) {
      return false;
    } finally {
      search.save();
    }
  }

  @Override
  public Optional<SolvedPosition> quickestWin() {
    List<SolvedPosition> found = new ArrayList<>();
    if (!options(0, option -> !found.add(option.get(0))) && found.isEmpty()) {
      throw Failure.refused("no winning move was found in time; allow more " + Setting.SECONDS);
    }
    return found.stream().findFirst();
  }

  /** The one that is known to have the largest value, since asking for more could take long. */
  @Override
  public Optional<List<SolvedPosition>> slowOption() {
    return game().options(columns).stream()
        .max(
            Comparator.comparingInt(
                option -> Nimbers.least(search.known(search.components(option)))))
        .map(this::solved);
  }

  @Override
  public String canonical(String text) {
    return game().format(game().parse(text));
  }

  @Override
  public List<String> draw(SolvedPosition to) {
    return game().draw(columns, ((SearchedPosition) to).columns);
  }
}
