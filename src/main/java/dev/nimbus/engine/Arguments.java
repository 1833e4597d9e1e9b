package dev.nimbus.engine;

import dev.nimbus.core.Failure;
import dev.nimbus.core.WholeNumbers;
import dev.nimbus.game.HeapGame;
import java.util.function.BiFunction;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * What follows the colon of a spec.
 *
 * @param spec the whole spec, as typed
 */
public record Arguments(String text, String spec, GameEntry entry) {
  private static final Pattern NUMBER = Pattern.compile("-?[0-9]+");
  private static final int MOST_DIGITS = 15;

  public boolean isEmpty() {
    return text.isEmpty();
  }

  /** Reads {@code K}. */
  public int heaps() {
    return checkHeaps(exactly(1)[0]);
  }

  /** Reads {@code N,K}. */
  public <G> G heapsAndChosen(BiFunction<Integer, Integer, G> game) {
    long[] numbers = exactly(2);
    int heaps = checkHeaps(numbers[0]);
    if (numbers[1] < 1 || numbers[1] > heaps) {
      throw invalid("K must be from 1 to N = " + heaps + ", not " + numbers[1]);
    }
    return game.apply(heaps, (int) numbers[1]);
  }

  public int checkHeaps(long heaps) {
    if (heaps < 1 || heaps > HeapGame.MOST_HEAPS) {
      throw invalid(
          "the number of heaps must be from 1 to " + HeapGame.MOST_HEAPS + ", not " + heaps);
    }
    return (int) heaps;
  }

  private long[] exactly(int count) {
    long[] numbers = numbers(text);
    if (numbers.length != count) {
      throw malformed();
    }
    return numbers;
  }

  public long[] numbers(String list) {
    String[] numbers = list.split(",", -1);
    Stream.of(numbers).skip(1).forEach(WholeNumbers::unpadded);
    return Stream.of(numbers).mapToLong(this::number).toArray();
  }

  public long number(String digits) {
    if (!NUMBER.matcher(digits).matches()) {
      throw malformed();
    }
    if (digits.length() > MOST_DIGITS) {
      throw invalid(digits + " has more than " + MOST_DIGITS + " digits");
    }
    return Long.parseLong(digits);
  }

  public Failure malformed() {
    return invalid(advice());
  }

  public String advice() {
    return "write "
        + entry.syntax()
        + (entry.syntax().equals(entry.example()) ? "" : ", as in " + entry.example());
  }

  public Failure invalid(String cause) {
    return Failure.refused("bad game '" + spec + "': " + cause);
  }
}
