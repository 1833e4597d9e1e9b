package dev.nimbus.analysis.export;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nimbus.table.format.Column;
import java.io.StringWriter;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class NumberLinesTest {
  @Test
  void eachLineIsItsNumbersInDecimal() {
    Random random = new Random(3);
    long[] edges =
        LongStream.iterate(1, ten -> 10 * ten)
            .limit(19)
            .flatMap(ten -> LongStream.of(ten - 1, ten, -ten, Long.MAX_VALUE, Long.MIN_VALUE))
            .toArray();
    long[][] columns = new long[3][40_000];
    for (long[] column : columns) {
      Arrays.setAll(
          column,
          row ->
              row > 0 && random.nextInt(3) > 0
                  ? column[row - 1]
                  : edges[random.nextInt(edges.length)]);
    }
    StringWriter text = new StringWriter();
    LineWriter out = new LineWriter(text, 69_999);
    NumberLines lines =
        new NumberLines("7,", Stream.of("a", "b", "c").map(Column::number).toList(), out);

    assertThat(lines.write(columns, 40_000)).isTrue();
    out.line().append("between");
    out.end();
    assertThat(lines.write(columns, 40_000)).isFalse();
    out.flush();

    List<String> rows =
        IntStream.range(0, 40_000)
            .mapToObj(row -> "7," + columns[0][row] + "," + columns[1][row] + "," + columns[2][row])
            .toList();
    assertThat(text.toString().lines().toList())
        .isEqualTo(
            Stream.of(rows, List.of("between"), rows.subList(0, 29_998))
                .flatMap(List::stream)
                .toList());
  }
}
