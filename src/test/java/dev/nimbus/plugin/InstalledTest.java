package dev.nimbus.plugin;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nimbus.plan.Method;
import dev.nimbus.plan.Plan;
import dev.nimbus.plan.Problem;
import dev.nimbus.storage.Folder;
import dev.nimbus.table.Prober;
import dev.nimbus.testing.GameJar;
import dev.nimbus.testing.Problems;
import dev.nimbus.testing.Tables;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class InstalledTest {
  @TempDir Path directory;

  private <T> T withJar(int divisor, Callable<T> work) throws Exception {
    Thread thread = Thread.currentThread();
    ClassLoader usual = thread.getContextClassLoader();
    URL[] jars = {GameJar.write(directory, divisor).toUri().toURL()};
    try (URLClassLoader loader = new URLClassLoader(jars, usual)) {
      thread.setContextClassLoader(loader);
      return work.call();
    } finally {
      thread.setContextClassLoader(usual);
    }
  }

  @Test
  void aTableUsesAJarOnlyIfItHoldsTheSameClasses() throws Exception {
    Path out = directory.resolve("table");
    assertThat(withJar(2, Games::installed)).containsExactly("Halving");
    withJar(
        2,
        () -> {
          Problem problem =
              Problems.parse(Games.named(" HALVING", path -> Folder.at(out)), "--max 9");
          return Tables.write(new Plan(problem, Method.PLAIN, new long[] {4, 4}), out);
        });
    assertThat(withJar(2, () -> Tables.check(Tables.open(out))).pPositions()).isEqualTo(50);
    assertThat(withJar(3, () -> Tables.open(out)).obstacleToRules())
        .get()
        .asString()
        .contains("has changed");
    assertThat(Prober.of(Tables.open(out)).probe(new long[] {4, 0}).grundy()).isEqualTo(1);
  }
}
