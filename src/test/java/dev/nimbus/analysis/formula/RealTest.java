package dev.nimbus.analysis.formula;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.Random;
import org.junit.jupiter.api.Test;

class RealTest {
  private static final MathContext FINE = new MathContext(120);

  /** A number, and the same to 120 digits. */
  private record Twin(Real real, BigDecimal decimal) {}

  @Test
  void floorsAndSignsAreThoseOfTheTrueNumber() {
    Random random = new Random(14);
    int decided = 0;
    for (int round = 0; round < 3000; round++) {
      Twin twin = draw(random, 3);
      // KnownDigits beyond these are the reference's own rounding.
      BigDecimal truth = twin.decimal.setScale(60, RoundingMode.HALF_UP);
      assertThat(twin.real.signum()).isEqualTo(truth.signum());
      assertThat(twin.real.floor().shown().number())
          .isEqualByComparingTo(truth.setScale(0, RoundingMode.FLOOR));
      decided += truth.stripTrailingZeros().scale() <= 0 ? 1 : 0;
    }
    assertThat(decided).as("whole numbers, which bounds alone cannot floor").isGreaterThan(300);
  }

  private static Twin draw(Random random, int depth) {
    if (depth == 0) {
      long number = random.nextInt(4) == 0 ? random.nextLong() >> 34 : random.nextInt(7) - 3;
      long radicand = random.nextInt(4) == 0 ? 5L * (number % 9) * (number % 9) : -1;
      return radicand < 0
          ? new Twin(Real.of(number), BigDecimal.valueOf(number))
          : new Twin(Real.of(radicand).sqrt(), BigDecimal.valueOf(radicand).sqrt(FINE));
    }
    Twin a = draw(random, depth - 1);
    Twin b = draw(random, depth - 1);
    return switch (random.nextInt(b.decimal.abs().doubleValue() < 1e-3 ? 3 : 5)) {
      case 0 -> new Twin(a.real.plus(b.real), a.decimal.add(b.decimal));
      case 1 -> new Twin(a.real.minus(b.real), a.decimal.subtract(b.decimal));
      case 2 -> new Twin(a.real.times(b.real), a.decimal.multiply(b.decimal, FINE));
      case 3 -> new Twin(a.real.dividedBy(b.real), a.decimal.divide(b.decimal, FINE));
      default -> new Twin(a.real.dividedBy(b.real).times(b.real), a.decimal);
    };
  }
}
