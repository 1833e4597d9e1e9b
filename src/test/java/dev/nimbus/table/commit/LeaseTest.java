package dev.nimbus.table.commit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.nimbus.core.storage.Folder;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LeaseTest {
  private static final Duration TERM = Duration.ofMillis(1500);

  @TempDir Path directory;

  @Test
  void aSecondWriterIsRefusedUntilTheFirstIsDone() throws IOException {
    Folder folder = Folder.at(directory);
    try (Lease first = Lease.take(folder, TERM, note -> {})) {
      assertThatThrownBy(() -> Lease.take(folder, Duration.ofSeconds(30), note -> {}))
          .hasMessageContaining("another solve is writing");
      first.check();
    }
    Lease.take(folder, TERM, note -> {}).close();
    assertThat(directory).isEmptyDirectory();
  }

  @Test
  void aSilentHolderIsWaitedOutAndThenKnowsThatItLost() throws IOException {
    Folder folder = Folder.at(directory);
    List<String> notes = new ArrayList<>();
    try (Lease stalled = Lease.take(folder, Duration.ofDays(1), notes::add);
        Lease next = Lease.take(folder, Duration.ofMillis(150), notes::add)) {
      assertThat(notes).singleElement().asString().contains("waiting");
      assertThatThrownBy(stalled::check).hasMessageContaining("took over");
      stalled.close();
      next.check();
    }
  }
}
