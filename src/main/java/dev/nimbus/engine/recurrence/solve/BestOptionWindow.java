package dev.nimbus.engine.recurrence.solve;

import it.unimi.dsi.fastutil.ints.Int2IntAVLTreeMap;
import it.unimi.dsi.fastutil.ints.Int2IntMap;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.nio.LongBuffer;

/** The best of options that may leave again, and so are all counted. */
public final class BestOptionWindow extends BestOption {
  private final Int2IntAVLTreeMap counts = new Int2IntAVLTreeMap();

  public void enter(int preference) {
    counts.addTo(preference, 1);
    add(preference);
  }

  public void leave(int preference) {
    if (counts.addTo(preference, -1) == 1) {
      counts.remove(preference);
      best = counts.isEmpty() ? NO_OPTION : counts.firstIntKey();
    }
  }

  @Override
  public void write(LongArrayList message) {
    super.write(message);
    message.add(counts.size());
    for (Int2IntMap.Entry entry : counts.int2IntEntrySet()) {
      message.add(entry.getIntKey());
      message.add(entry.getIntValue());
    }
  }

  @Override
  public void read(LongBuffer message) {
    super.read(message);
    for (long left = message.get(); left > 0; left--) {
      counts.put((int) message.get(), (int) message.get());
    }
  }
}
