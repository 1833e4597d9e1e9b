package dev.nimbus.engine.plain.options;

import dev.nimbus.core.OptionVisitor;
import dev.nimbus.core.space.Block;
import dev.nimbus.core.space.MoveCheck;
import dev.nimbus.core.space.Space;
import dev.nimbus.core.space.Tiling;
import dev.nimbus.engine.model.Problem;
import dev.nimbus.game.Game;
import dev.nimbus.game.Options;
import it.unimi.dsi.fastutil.longs.Long2ObjectMap;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import java.util.function.IntConsumer;
import java.util.function.LongFunction;
import org.jspecify.annotations.Nullable;
import org.roaringbitmap.RoaringBitmap;

/**
 * The options of one block of a game that declares no structure, and their values. In a large table
 * it lists them once beforehand, to learn which values of earlier blocks it must hold.
 */
public final class OptionValues {
  /** The values of a table up to this size are held whole. */
  private static final long SMALL_TABLE = 1 << 24;

  private static final class Neighbour {
    final long id;
    final Block block;
    final RoaringBitmap needed = new RoaringBitmap();
    @Nullable BlockValues values;

    Neighbour(long id, Block block) {
      this.id = id;
      this.block = block;
    }
  }

  private final Problem problem;
  private final Game game;
  private final MoveCheck moveCheck;
  private final Tiling tiling;
  private final LongFunction<BlockValues> earlier;
  private final Long2ObjectMap<Neighbour> neighbours = new Long2ObjectOpenHashMap<>();
  private final Neighbour home;
  private final long[] position;
  private Neighbour latest;

  /** {@code own} must hold the value of each position before a later one is visited. */
  public OptionValues(
      Problem problem, Tiling tiling, long id, BlockValues own, LongFunction<BlockValues> earlier) {
    this.problem = problem;
    Space space = problem.space();
    game = problem.game();
    this.tiling = tiling;
    this.earlier = earlier;
    moveCheck = new MoveCheck(game, space);
    position = new long[space.columns().size()];
    home = new Neighbour(id, tiling.block(id));
    home.values = own;
    latest = home;
    neighbours.put(id, home);
    if (space.size() > SMALL_TABLE) {
      holdOnlyWhatIsNeeded(space);
    }
  }

  void holdOnlyWhatIsNeeded(Space space) {
    Options note =
        new Options() {
          @Override
          public void add(long... option) {
            int offset = locate(option);
            if (latest != home) {
              latest.needed.add(offset);
            }
          }

          @Override
          public void addPart(long... part) {
            add(part);
          }
        };
    for (int offset = 0; offset < home.block.size(); offset++) {
      home.block.positionAt(offset, position);
      // The tiles of a line kernel hold unsorted positions too.
      if (space.contains(position)) {
        list(offset, note);
      }
    }
    for (Neighbour neighbour : neighbours.values()) {
      if (neighbour != home) {
        neighbour.values = earlier.apply(neighbour.id).keep(neighbour.needed);
        neighbour.needed.clear();
      }
    }
  }

  private void list(int offset, Options out) {
    home.block.positionAt(offset, position);
    moveCheck.start(position);
    game.options(position, out);
  }

  /** The offset of an option, whose block becomes {@link #latest}. */
  private int locate(long[] option) {
    long[] stored = moveCheck.to(option);
    long id = tiling.blockOf(stored);
    if (id != latest.id) {
      Neighbour known = neighbours.get(id);
      latest = known == null ? meet(id) : known;
    }
    return latest.block.offsetOf(stored);
  }

  private Neighbour meet(long id) {
    Neighbour neighbour = new Neighbour(id, tiling.block(id));
    neighbours.put(id, neighbour);
    return neighbour;
  }

  private BlockValues latestValues() {
    if (latest.values == null) {
      latest.values = earlier.apply(latest.id);
    }
    return latest.values;
  }

  /** Given an offset, this tells the visitor of that position's options. */
  public IntConsumer visiting(OptionVisitor visitor) {
    Options valued =
        new Options() {

          @Override
          public void add(long... option) {
            int offset = locate(option);
            visitor.option(latestValues(), offset);
          }

          @Override
          public void addPart(long... part) {
            int offset = locate(part);
            visitor.part(latestValues().grundy(offset));
          }
        };
    return offset -> {
      list(offset, valued);
      problem.addOutrightWin(position, visitor);
    };
  }
}
