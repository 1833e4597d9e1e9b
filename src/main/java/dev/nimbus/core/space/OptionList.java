package dev.nimbus.core.space;

import dev.nimbus.game.Game;
import dev.nimbus.game.Options;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** The options of one position as arrays. A sum has the columns of its parts, end to end. */
public final class OptionList implements Options {
  private final List<long[]> options = new ArrayList<>();
  private final LongArrayList parts = new LongArrayList();
  private final Consumer<long[]> check;
  private long room;

  private OptionList(Consumer<long[]> check, long room) {
    this.check = check;
    this.room = room;
  }

  /** Nothing, if they have more than so many numbers in all. {@code check} sees each part first. */
  public static Optional<List<long[]>> of(
      Game game, long[] position, long mostWords, Consumer<long[]> check) {
    OptionList list = new OptionList(check, mostWords);
    try {
      game.options(position.clone(), list);
      return Optional.of(list.options);
    } catch (StopListing e) {
      return Optional.empty();
    }
  }

  /** The positions of a sum. */
  public static List<long[]> parts(long[] option, int columns) {
    return IntStream.range(0, option.length / columns)
        .mapToObj(part -> Arrays.copyOfRange(option, part * columns, (part + 1) * columns))
        .toList();
  }

  /** The same option, whatever the order of its parts and of their heaps. */
  public static long[] sorted(long[] option, int columns) {
    if (option.length == columns) {
      long[] heaps = option.clone();
      Arrays.sort(heaps);
      return heaps;
    }
    return parts(option, columns).stream()
        .map(part -> sorted(part, columns))
        .sorted(Arrays::compare)
        .flatMapToLong(LongStream::of)
        .toArray();
  }

  public static String format(long[] option, Space space) {
    return parts(option, space.columns().size()).stream()
        .map(space::format)
        .collect(Collectors.joining(" + "));
  }

  @Override
  public void addPart(long... part) {
    check.accept(part);
    room -= part.length;
    if (room < 0) {
      throw new StopListing();
    }
    parts.addElements(parts.size(), part);
  }

  @Override
  public void add(long... option) {
    addPart(option);
    options.add(parts.toLongArray());
    parts.clear();
  }
}
