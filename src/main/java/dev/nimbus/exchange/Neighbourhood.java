package dev.nimbus.exchange;

import dev.nimbus.error.Failure;
import dev.nimbus.game.Game;
import dev.nimbus.game.Options;
import dev.nimbus.space.Block;
import dev.nimbus.space.Space;
import dev.nimbus.space.Tiling;
import it.unimi.dsi.fastutil.longs.Long2ObjectMap;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import java.util.function.LongFunction;
import org.roaringbitmap.RoaringBitmap;

/**
 * The options of one block of a game that declares no structure. It lists them once, to check that
 * they descend and to learn which values of earlier blocks it must hold.
 */
public final class Neighbourhood {
  /** Receives where the options of a position lie. */
  public interface Visitor {
    void inBlock(int offset);

    void inEarlierBlock(BlockValues values, int offset);
  }

  private static final BlockValues UNREAD = BlockValues.of(new long[0], new long[0]);

  private static final class Neighbour {
    final long id;
    final Block block;
    final RoaringBitmap needed = new RoaringBitmap();
    BlockValues values = UNREAD;

    Neighbour(long id, Block block) {
      this.id = id;
      this.block = block;
    }
  }

  private final Game game;
  private final Space space;
  private final Tiling tiling;
  private final Long2ObjectMap<Neighbour> neighbours = new Long2ObjectOpenHashMap<>();
  private final Neighbour home;
  private final long[] position;
  private final long[] buffer;
  private Neighbour latest;
  private int offset;
  private long rank;

  public Neighbourhood(
      Game game, Space space, Tiling tiling, long id, LongFunction<BlockValues> earlier) {
    this.game = game;
    this.space = space;
    this.tiling = tiling;
    position = new long[space.columns().size()];
    buffer = new long[position.length];
    home = new Neighbour(id, tiling.block(id));
    latest = home;
    neighbours.put(id, home);
    Options note = this::note;
    for (offset = 0; offset < home.block.size(); offset++) {
      home.block.positionAt(offset, position);
      rank = game.rank(position);
      game.options(position, note);
    }
    for (Neighbour neighbour : neighbours.values()) {
      if (neighbour != home) {
        neighbour.values = earlier.apply(neighbour.id).keep(neighbour.needed);
        neighbour.needed.clear();
      }
    }
  }

  private void note(long[] option) {
    long[] stored = space.stored(option, buffer);
    if (!space.contains(stored)) {
      throw brokenMove(option, "leaves the bounds");
    }
    if (game.rank(option) >= rank) {
      throw brokenMove(option, "does not lower the rank");
    }
    long id = tiling.blockOf(stored);
    if (id == home.id) {
      return;
    }
    if (id != latest.id && !neighbours.containsKey(id)) {
      if (tiling.waveOf(id) >= tiling.waveOf(home.id)) {
        throw brokenMove(option, "leads to a block that is not solved earlier");
      }
      neighbours.put(id, new Neighbour(id, tiling.block(id)));
    }
    Neighbour neighbour = neighbour(id);
    neighbour.needed.add(neighbour.block.offsetOf(stored));
  }

  private Failure brokenMove(long[] option, String cause) {
    long[] from = new long[position.length];
    home.block.positionAt(offset, from);
    return Failure.refused(
        "the rules of %s are broken: the move from %s to %s %s"
            .formatted(game.spec(), space.format(from), space.format(option), cause));
  }

  private Neighbour neighbour(long id) {
    if (id != latest.id) {
      latest = neighbours.get(id);
    }
    return latest;
  }

  /** What to give {@link Game#options} for a position of the block. */
  public Options locating(Visitor visitor) {
    return option -> {
      long[] stored = space.stored(option, buffer);
      Neighbour neighbour = neighbour(tiling.blockOf(stored));
      if (neighbour == home) {
        visitor.inBlock(home.block.offsetOf(stored));
      } else {
        visitor.inEarlierBlock(neighbour.values, neighbour.block.offsetOf(stored));
      }
    };
  }
}
