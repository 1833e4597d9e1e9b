package dev.nimbus.engine.sieve.check;

import dev.nimbus.engine.recurrence.derive.RowLine;
import dev.nimbus.engine.recurrence.derive.Rows;
import dev.nimbus.engine.sieve.lines.BitLines;
import dev.nimbus.engine.sieve.lines.LineIndex;
import dev.nimbus.engine.sieve.lines.SieveLines;

/** The line of one recurrence that passes through the row at hand. */
final class FollowedLine {
  final RowLine line;
  final BitLines set;
  private final LineIndex index;
  private final long base;
  private final int fastest;
  private final StretchForm[] guard;
  private final StretchRange places;
  private final boolean isClipped;
  private final boolean isWindow;
  private final long numberPerRow;
  private final long shiftPerRow;

  /** Otherwise the number is no linear form along a stretch. */
  private final boolean isEven;

  private boolean isOn;
  private long firstNumber;
  private long firstShift;
  int number;
  long shift;
  private long first;
  private long last;

  FollowedLine(SieveLines held, int id) {
    Rows table = held.layout().table();
    line = held.layout().sweep().lines().get(id);
    set = held.set(id);
    index = held.indexes().get(id);
    base = held.base(id);
    fastest = table.fastest();
    guard = StretchForm.of(line.rows().constraints().stream(), table, -1);
    places = new StretchRange(line.places(), table);
    isClipped = line.isClipped();
    isWindow = line.isWindow();
    last = table.box().high()[table.place()];
    numberPerRow = index.number().coefficient(fastest);
    shiftPerRow = index.shift().coefficient(fastest);
    isEven = index.isEvenAlong(fastest);
  }

  /** Begins a stretch, and returns how long it may be. */
  int begin(long[] row, int most) {
    StretchForm.begin(guard, row);
    places.begin(row);
    isOn = StretchForm.least(guard, 0, 0, 0) == 0;
    firstNumber = base + index.at(index.number(), row);
    firstShift = index.at(index.shift(), row);
    return StretchForm.steady(guard, most);
  }

  /** Whether the set may have members in this stretch. */
  boolean isOn() {
    return isOn;
  }

  /** Whether neighbouring rows are on one line. */
  boolean isShared() {
    return numberPerRow == 0;
  }

  /** Comes to a row, which has this number in the stretch. */
  void reach(long[] position, int row) {
    number =
        (int)
            (isEven ? firstNumber + numberPerRow * row : base + index.at(index.number(), position));
    shift = isEven ? firstShift + shiftPerRow * row : index.at(index.shift(), position);
    if (isClipped) {
      first = places.first(row, 0);
      last = places.last(row, 0);
    }
  }

  void gather(FollowedLine other) {
    set.gather(
        number,
        shift - other.shift,
        other.set,
        other.number,
        other.first + other.shift,
        other.last + other.shift);
  }

  /** A place, or a later one if the set is known to have all before that. */
  long pastKnownRun(long place) {
    return isClipped ? place : BitLines.pastKnownRun(set.runs(), number, place + shift) - shift;
  }

  /**
   * It has every place up to the one that it returns, given that it has the 64 from this one on.
   */
  long endOfRun(long place) {
    return isWindow ? place : Math.min(set.passRun(number, place + shift) - shift, last + 1);
  }

  /** Which of the 64 places from this one on it has. */
  long from(long place) {
    long bits = set.bitsFrom(number, place + shift);
    return isClipped ? bits & BitLines.within(place, first, last) : bits;
  }
}
