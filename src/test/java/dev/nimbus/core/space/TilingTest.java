package dev.nimbus.core.space;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nimbus.engine.model.Plan;
import dev.nimbus.engine.model.Problem;
import dev.nimbus.family.heaps.space.HeapSpace;
import dev.nimbus.testing.MethodId;
import dev.nimbus.testing.Problems;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class TilingTest {
  @Test
  void blocksNumberEachPositionOnceInTableOrder() {
    Random random = new Random(3);
    for (int round = 0; round < 300; round++) {
      Problem problem =
          Problems.parse(
              Problems.random(
                  List.of("euclid", "nim", "nim", "chomp", "cram", "geography", "cats-and-mouse")
                      .get(round % 7),
                  random));
      Plan plan = Problems.randomPlan(problem, MethodId.PLAIN, random);
      Tiling tiling = plan.tiling();
      List<long[]> positions = Problems.positions(problem.space());
      Map<Long, List<long[]>> byBlock =
          positions.stream().collect(Collectors.groupingBy(tiling::blockOf));
      assertThat(problem.space().size()).isEqualTo(positions.size());
      List<Long> ids =
          IntStream.range(0, tiling.waves())
              .boxed()
              .flatMap(wave -> LongStream.of(tiling.wave(wave)).boxed())
              .toList();
      assertThat(ids).hasSize((int) tiling.blocks()).map(tiling::waveOf).isSorted();
      // The empty bar is no position, and may have a block to itself.
      assertThat(ids)
          .filteredOn(id -> id > 0 || problem.space().positionsIn(plan.tiling(), id) > 0)
          .containsExactlyInAnyOrderElementsOf(byBlock.keySet());
      byBlock.forEach((id, members) -> assertNumbers(plan, id, members));
    }
  }

  private static void assertNumbers(Plan plan, long id, List<long[]> members) {
    Block block = plan.tiling().block(id);
    assertThat((long) block.size())
        .isEqualTo(members.size())
        .isEqualTo(plan.problem().space().positionsIn(plan.tiling(), id));
    assertThat(plan.tiling().largestBlock() + 1e-6).isGreaterThanOrEqualTo(members.size());
    long[] position = new long[members.get(0).length];
    for (int offset = 0; offset < members.size(); offset++) {
      block.positionAt(offset, position);
      assertThat(position).isEqualTo(members.get(offset));
      assertThat(block.offsetOf(position)).isEqualTo(offset);
    }
  }

  @Test
  void theLargestHeapsFindTheirBlocks() {
    Random random = new Random(4);
    Box box = new Box(new long[] {0}, new long[] {HeapSpace.LARGEST_HEAP});
    for (int round = 0; round < 10_000; round++) {
      long side = 1 + random.nextInt(1 << random.nextInt(30));
      long block = 1 + random.nextLong(HeapSpace.LARGEST_HEAP / side);
      Tiling tiling = new BoxTiling(box, new long[] {side}, false);
      assertThat(tiling.blockOf(new long[] {block * side})).isEqualTo(block);
      assertThat(tiling.blockOf(new long[] {block * side - 1})).isEqualTo(block - 1);
    }
  }
}
