package dev.nimbus.core.polyhedra;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nimbus.core.space.Box;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class PointCountTest {
  @Test
  void itIsWhatTryingEveryPointGives() {
    Random random = new Random(30);
    for (int round = 0; round < 400; round++) {
      int axes = 1 + random.nextInt(4);
      int most = 1 + round % 2;
      Box box = new Box(random.longs(axes, 0, 4).toArray(), random.longs(axes, 4, 13).toArray());
      Polyhedron region =
          Polyhedron.of(
              Stream.generate(
                      () ->
                          new Linear(
                              random.longs(axes, -most, most + 1).toArray(),
                              random.nextInt(12) - 2))
                  .limit(random.nextInt(4))
                  .toList());
      long count = 0;
      long[] point = box.low().clone();
      do {
        count += region.contains(point) ? 1 : 0;
      } while (box.next(point));
      assertThat(new PointCount(region, box).count()).as("%s", region).isEqualTo(count);
    }
  }
}
