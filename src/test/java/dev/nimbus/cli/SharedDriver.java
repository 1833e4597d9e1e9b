package dev.nimbus.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.Map;
import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaSparkContext;

/**
 * Runs each line of its input as a command, all in one Spark application, since starting a driver
 * and its executors takes longer than a small job. It answers each with a line of JSON.
 */
public final class SharedDriver {
  private SharedDriver() {}

  public static void main(String[] args) throws IOException {
    try (JavaSparkContext spark = new JavaSparkContext(new SparkConf())) {
      BufferedReader in = new BufferedReader(new InputStreamReader(System.in, UTF_8));
      for (String line = in.readLine();
          line != null && !spark.sc().isStopped();
          line = in.readLine()) {
        StringWriter out = new StringWriter();
        StringWriter err = new StringWriter();
        int status =
            Main.run(
                line.split(" "),
                InputStream.nullInputStream(),
                new PrintWriter(out),
                new PrintWriter(err));
        System.out.println(
            new ObjectMapper()
                .writeValueAsString(
                    Map.of("status", status, "out", out.toString(), "err", err.toString())));
      }
    }
  }
}
