package dev.nimbus.storage;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ParcelsTest {
  @TempDir Path directory;

  @Test
  void arraysOfAnyWidthAndLengthComeBack() throws IOException {
    Random random = new Random(1);
    List<long[]> arrays =
        Stream.generate(() -> random.nextInt(64))
            .map(
                shift ->
                    random
                        .longs(random.nextInt(1 << random.nextInt(16)))
                        .map(n -> n >>> shift)
                        .toArray())
            .limit(100)
            .toList();
    Parcels file = new Parcels(Folder.at(directory), "letter");
    file.write(
        arrays.size(),
        (parcel, out) -> {
          out.ints(halves(arrays.get(parcel)));
          out.longs(arrays.get(parcel), 0, arrays.get(parcel).length);
        });
    for (int index = 0; index < arrays.size(); index++) {
      Parcel parcel = file.read(index);
      assertThat(parcel.ints()).isEqualTo(halves(arrays.get(index)));
      assertThat(parcel.longs()).isEqualTo(arrays.get(index));
    }
  }

  private static int[] halves(long[] numbers) {
    return LongStream.of(numbers).mapToInt(number -> (int) (number >> 32)).toArray();
  }

  @Test
  void anyDamageIsFound() throws IOException {
    Parcels file = new Parcels(Folder.at(directory), "letter");
    file.write(3, (parcel, out) -> out.ints(new int[parcel]));
    assertThat(file.isIntact(3)).isTrue();
    byte[] intact = file.folder().read("letter");
    for (int at = 0; at < intact.length; at++) {
      byte[] bytes = intact.clone();
      bytes[at] ^= (byte) 0x84;
      file.folder().write("letter", bytes);
      assertThat(file.isIntact(3)).isFalse();
      file.folder().write("letter", Arrays.copyOf(intact, at));
      assertThat(file.isIntact(3)).isFalse();
    }
  }
}
