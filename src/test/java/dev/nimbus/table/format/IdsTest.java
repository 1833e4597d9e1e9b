package dev.nimbus.table.format;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nimbus.engine.input.Decimal;
import java.util.Random;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class IdsTest {
  @Test
  void theOrderAndTheOwnersAreThoseOfSignedNumbers() {
    Random random = new Random(1);
    for (int round = 0; round < 200; round++) {
      int shift = random.nextInt(64);
      long[] keys = random.longs(random.nextInt(1000)).map(key -> key >> shift).toArray();
      Ids ids = Ids.ofNumbers(keys);
      assertThat(ids.select(ids.order()).keys()).isEqualTo(LongStream.of(keys).sorted().toArray());
      KeyRanges ranges =
          KeyRanges.of(
              false, keys, LongStream.of(keys).map(key -> 1).toArray(), 1 + random.nextInt(90));
      int[] owners = ranges.owners(ids);
      for (int i = 0; i < keys.length; i++) {
        assertThat(keys[i]).isBetween(ranges.firstKey(owners[i]), ranges.lastKey(owners[i]));
        assertThat(ranges.owner(keys[i])).isEqualTo(owners[i]);
      }
    }
  }

  @ParameterizedTest
  @CsvSource({
    "0, true",
    "-7, true",
    "9223372036854775807, true",
    "-9223372036854775808, true",
    "9223372036854775808, false",
    "-9223372036854775809, false",
    "18446744073709551617, false",
    "007, false",
    "-0, false",
    "+1, false",
    "1.0, false",
    "-, false",
    "'', false"
  })
  void onlyOneSpellingOfANumberIsCanonical(String id, boolean canonical) {
    assertThat(Decimal.isCanonical(id)).isEqualTo(canonical);
  }
}
