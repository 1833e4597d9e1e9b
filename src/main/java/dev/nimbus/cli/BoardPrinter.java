package dev.nimbus.cli;

import java.util.ArrayList;
import java.util.List;

/** Sets pictures of boards side by side. */
final class BoardPrinter {
  private static final int WIDTH = 100;
  private static final int GAP = 3;

  private BoardPrinter() {}

  /** Each picture is a caption and its rows, and all have as many lines. */
  static List<String> lines(List<List<String>> pictures) {
    int width =
        GAP + pictures.stream().flatMap(List::stream).mapToInt(String::length).max().orElse(0);
    int across = Math.max(1, WIDTH / width);
    List<String> lines = new ArrayList<>();
    for (int first = 0; first < pictures.size(); first += across) {
      List<List<String>> shelf = pictures.subList(first, Math.min(first + across, pictures.size()));
      for (int row = 0; row < shelf.get(0).size(); row++) {
        StringBuilder line = new StringBuilder("  ");
        for (List<String> picture : shelf) {
          line.append(picture.get(row)).append(" ".repeat(width - picture.get(row).length()));
        }
        if (!line.toString().isBlank()) {
          lines.add(line.toString().stripTrailing());
        }
      }
    }
    return lines;
  }
}
