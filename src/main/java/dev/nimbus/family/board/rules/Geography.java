package dev.nimbus.family.board.rules;

import dev.nimbus.engine.Arguments;
import dev.nimbus.engine.Grid;
import dev.nimbus.game.Options;
import dev.nimbus.game.Placement;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Both players move one angel, up to {@code power} king steps. The square that it leaves is eaten.
 */
public record Geography(Grid grid, long power) implements GridGame {
  public static Geography parse(Arguments arguments) {
    String[] parts = arguments.text().split(",power=", 2);
    long power = parts.length == 1 ? 1 : arguments.number(parts[1]);
    if (power < 1) {
      throw arguments.invalid("the power must be at least 1, not " + power);
    }
    return new Geography(Grid.parse(parts[0], arguments), power);
  }

  @Override
  public String spec() {
    return "geography:" + grid + (power == 1 ? "" : ",power=" + power);
  }

  @Override
  public boolean hasPiece() {
    return true;
  }

  @Override
  public void options(long[] position, Options out) {
    int square = (int) position[0];
    int reach = (int) Math.min(power, Math.max(rows(), columns()));
    position[1] ^= 1L << square;
    for (int row = square / columns() - reach; row <= square / columns() + reach; row++) {
      for (int across = -reach; across <= reach; across++) {
        long free = grid.bit(row, square % columns() + across) & ~position[1];
        if (free != 0) {
          position[0] = Long.numberOfTrailingZeros(free);
          out.add(position);
        }
      }
    }
    position[0] = square;
    position[1] ^= 1L << square;
  }

  @Override
  public List<Placement> placements() {
    return IntStream.range(0, grid.squares())
        .boxed()
        .flatMap(
            from ->
                grid.around(from, power)
                    .mapToObj(to -> new Placement(from, to, 1L << to, 1L << from)))
        .toList();
  }
}
