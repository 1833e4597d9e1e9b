package dev.nimbus.core;

import static java.util.stream.Collectors.joining;

import java.io.File;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** A failure that its message explains to the user, with no need for a stack trace. */
public final class Failure extends RuntimeException {
  /** What went wrong. Scripts depend on the exit statuses. */
  public enum Kind {
    /** A table is wrong or damaged. */
    DAMAGED(1),
    /** The input is bad, or the job is refused. */
    REFUSED(2),
    /** The run began and could not finish. */
    FAILED(3);

    private final int exitStatus;

    Kind(int exitStatus) {
      this.exitStatus = exitStatus;
    }

    public int exitStatus() {
      return exitStatus;
    }
  }

  private final Kind kind;

  private Failure(Kind kind, String... lines) {
    // Messages quote users' files.
    super(Stream.of(lines).map(Words::printable).collect(joining("\n")));
    this.kind = kind;
  }

  public static Failure damaged(String message) {
    return new Failure(Kind.DAMAGED, message);
  }

  public static Failure refused(String... lines) {
    return new Failure(Kind.REFUSED, lines);
  }

  /** A mistake in the rules of a game, which are the user's input. */
  public static Failure brokenRules(String spec, String cause) {
    return refused("the rules of " + spec + " are broken: " + cause);
  }

  /** The refusal of what could not be done, with the cause. */
  public static Failure refused(String attempt, Throwable cause) {
    return refused(attempt + ": " + from(cause).getMessage()).because(cause);
  }

  public static Failure failed(String message) {
    return new Failure(Kind.FAILED, message);
  }

  /** Runs what would refuse a user's bad input, on text that Nimbus should have written. */
  public static <T> T asDamage(Supplier<T> reader) {
    try {
      return reader.get();
    } catch (Failure failure) {
      throw failure.kind == Kind.REFUSED ? damaged(failure.getMessage()).because(failure) : failure;
    }
  }

  /** Finds the failure that Spark or a library wrapped, or describes the root cause as one. */
  public static Failure from(Throwable thrown) {
    Throwable cause = thrown;
    while (!(cause instanceof Failure) && cause.getCause() != null) {
      cause = cause.getCause();
    }
    if (cause instanceof Failure failure) {
      return failure;
    }
    return failed(describe(cause)).because(thrown);
  }

  private static String describe(Throwable cause) {
    if (cause instanceof OutOfMemoryError) {
      return "out of memory with a heap of %,d MB; give Java more (NIMBUS_JAVA_OPTS=-Xmx..., or spark.executor.memory)"
          .formatted(Memory.heapBytes() >> 20);
    }
    String temporary = System.getProperty("java.io.tmpdir");
    if (cause instanceof LinkageError
        && !(new File(temporary).isDirectory() && new File(temporary).canWrite())) {
      return "cannot unpack a library into the temporary folder %s; name another with NIMBUS_JAVA_OPTS=-Djava.io.tmpdir=DIR"
          .formatted(temporary);
    }
    String message = String.valueOf(cause.getMessage()).lines().findFirst().orElse("");
    if (cause instanceof AccessDeniedException) {
      return "permission denied: " + message;
    }
    return cause.getClass() == IOException.class || cause.getClass() == FileSystemException.class
        ? message
        : cause.getClass().getSimpleName() + ": " + message;
  }

  /** Keeps the cause for {@code --verbose}. */
  public Failure because(Throwable cause) {
    initCause(cause);
    return this;
  }

  public Kind kind() {
    return kind;
  }

  @Override
  public String getMessage() {
    return String.valueOf(super.getMessage());
  }
}
