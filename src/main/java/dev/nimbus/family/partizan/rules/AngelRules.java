package dev.nimbus.family.partizan.rules;

import dev.nimbus.core.OptionVisitor;
import dev.nimbus.core.space.Space;
import dev.nimbus.engine.Arguments;
import dev.nimbus.engine.GameEntry;
import dev.nimbus.engine.Grid;
import dev.nimbus.family.board.space.BoardSpace;
import dev.nimbus.game.Options;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * The angel wins by leaving the region, and the devil by leaving it no move. A position is {@code
 * {square, taken, side}}.
 */
public record AngelRules(Grid grid, int power, int bites, boolean duke) implements PartizanGame {
  /** The side of the piece. */
  public static final int ANGEL = 0;

  public static final int DEVIL = 1;
  public static final List<String> SIDES = List.of("angel", "devil");

  private static final int MOST_POWER = 64;
  public static final GameEntry ENTRY =
      new GameEntry(
          "angel:RxC[,power=K][,bites=Q][,piece=duke]",
          "angel:4x4,bites=2",
          "partizan: the angel flies off the board, unless the devil eats its way",
          AngelRules::parse);

  private static final int MOST_BITES = 64;

  public static AngelRules parse(Arguments arguments) {
    String[] parts = arguments.text().split(",", -1);
    Map<String, String> settings = new HashMap<>();
    for (String part : List.of(parts).subList(1, parts.length)) {
      if (!part.matches("(power|bites)=.+|piece=(duke|king)")
          || settings.put(part.substring(0, 5), part.substring(6)) != null) {
        throw arguments.malformed();
      }
    }
    long power = arguments.number(settings.getOrDefault("power", "1"));
    long bites = arguments.number(settings.getOrDefault("bites", "1"));
    if (power < 1 || power > MOST_POWER || bites < 1 || bites > MOST_BITES) {
      throw arguments.invalid(
          "power must be from 1 to %d, and bites from 1 to %d".formatted(MOST_POWER, MOST_BITES));
    }
    if (power > 1 && settings.containsKey("piece")) {
      throw arguments.invalid(
          "a " + settings.get("piece") + " steps one square, so it has no power");
    }
    return new AngelRules(
        Grid.parse(parts[0], arguments),
        (int) power,
        (int) bites,
        "duke".equals(settings.get("piece")));
  }

  @Override
  public String spec() {
    return "angel:"
        + grid
        + (power == 1 ? "" : ",power=" + power)
        + (bites == 1 ? "" : ",bites=" + bites)
        + (duke ? ",piece=duke" : "");
  }

  @Override
  public List<String> sides() {
    return SIDES;
  }

  @Override
  public int opener() {
    return ANGEL;
  }

  @Override
  public Space board() {
    return BoardSpace.of(spec(), rows(), columns(), true, 2);
  }

  public int rows() {
    return grid.rows();
  }

  public int columns() {
    return grid.columns();
  }

  /** Whether the piece can leave the board from a square. */
  public boolean isExit(int square) {
    int row = square / columns();
    int column = square % columns();
    return Math.min(Math.min(row, rows() - 1 - row), Math.min(column, columns() - 1 - column))
        < power;
  }

  /** The squares of the board to which the piece can go from one, if they are free. */
  public int[] reach(int square) {
    return (duke ? grid.beside(square) : grid.around(square, power)).toArray();
  }

  @Override
  public int pliesToWinOutright(long[] position) {
    return position[2] == ANGEL && isExit((int) position[0]) ? 1 : OptionVisitor.NO_OUTRIGHT_WIN;
  }

  /** With nothing to eat the devil passes, so there his turn comes before the angel's. */
  @Override
  public long rank(long[] position) {
    long edible = Long.bitCount(edible(position));
    return edible == 0 ? position[2] : 2 * edible + 1 - position[2];
  }

  private long edible(long[] position) {
    return ~(position[1] | 1L << position[0]) & ((1L << grid.squares()) - 1);
  }

  @Override
  public void options(long[] position, Options out) {
    long edible = edible(position);
    position[2] ^= 1;
    if (position[2] == ANGEL) {
      eat(Math.min(bites, Long.bitCount(edible)), edible, position, out);
    } else {
      fly(edible, position, out);
    }
    position[2] ^= 1;
  }

  private static void eat(int bites, long edible, long[] position, Options out) {
    if (bites == 0) {
      out.add(position);
      return;
    }
    for (long rest = edible; Long.bitCount(rest) >= bites; rest &= rest - 1) {
      position[1] ^= Long.lowestOneBit(rest);
      eat(bites - 1, rest & (rest - 1), position, out);
      position[1] ^= Long.lowestOneBit(rest);
    }
  }

  private void fly(long free, long[] position, Options out) {
    int square = (int) position[0];
    for (long rest = free; rest != 0; rest &= rest - 1) {
      int target = Long.numberOfTrailingZeros(rest);
      int down = Math.abs(target / columns() - square / columns());
      int across = Math.abs(target % columns() - square % columns());
      if (duke ? down + across == 1 : Math.max(down, across) <= power) {
        position[0] = target;
        out.add(position);
      }
    }
    position[0] = square;
  }
}
