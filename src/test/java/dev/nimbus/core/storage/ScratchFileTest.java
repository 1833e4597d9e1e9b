package dev.nimbus.core.storage;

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

class ScratchFileTest {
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
    ScratchFile file = new ScratchFile(Folder.at(directory), "letter");
    file.write(
        arrays.size(),
        (section, out) -> {
          out.ints(halves(arrays.get(section)));
          out.longs(arrays.get(section), 0, arrays.get(section).length);
        });
    for (int index = 0; index < arrays.size(); index++) {
      SectionReader section = file.read(index);
      assertThat(section.ints()).isEqualTo(halves(arrays.get(index)));
      assertThat(section.longs()).isEqualTo(arrays.get(index));
    }
  }

  private static int[] halves(long[] numbers) {
    return LongStream.of(numbers).mapToInt(number -> (int) (number >> 32)).toArray();
  }

  @Test
  void anyDamageIsFound() throws IOException {
    ScratchFile file = new ScratchFile(Folder.at(directory), "letter");
    file.write(3, (section, out) -> out.ints(new int[section]));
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
