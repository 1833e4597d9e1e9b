package dev.nimbus.analysis.plot;

import dev.nimbus.core.Failure;
import dev.nimbus.core.Setting;

/** What a figure is drawn on. Places are in pixels from the top left. */
public interface Canvas {
  /** The room that a character needs. */
  int LETTER = 12;

  /** The part of a text that is at its place. */
  enum Anchor {
    START,
    MIDDLE,
    END
  }

  /** Makes a blank one, whose file will have the signature near its start. */
  interface Format {
    Canvas of(int width, int height, String signature);
  }

  /** By the end of a file's name. */
  static Format formatOf(String file) {
    if (!file.matches("(?is).*\\.(png|svg)")) {
      throw Failure.refused(Setting.OUT + " must end in .png or .svg, but is '" + file + "'");
    }
    return file.matches("(?is).*svg") ? SvgCanvas::new : PngCanvas::new;
  }

  void rectangle(int x, int y, int width, int height, int colour);

  /** {@code y} is the middle of the line. */
  void text(int x, int y, Anchor anchor, String text);

  void image(int x, int y, Raster image);

  byte[] bytes();
}
