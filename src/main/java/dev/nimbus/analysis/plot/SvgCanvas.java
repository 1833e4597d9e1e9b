package dev.nimbus.analysis.plot;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Base64;
import java.util.Locale;
import org.apache.commons.text.StringEscapeUtils;

/** Draws shapes and real text. The data stays an image, whose size does not grow with the table. */
final class SvgCanvas implements Canvas {
  private final StringBuilder svg = new StringBuilder();

  SvgCanvas(int width, int height, String signature) {
    svg.append(
        """
        <?xml version="1.0" encoding="UTF-8"?>
        <svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink"
          width="%d" height="%d" viewBox="0 0 %1$d %2$d" font-family="sans-serif" font-size="18">
        <desc>%s</desc>
        """
            .formatted(width, height, signature));
    rectangle(0, 0, width, height, Palette.PAPER);
  }

  @Override
  public void rectangle(int x, int y, int width, int height, int colour) {
    line(
        "<rect x=\"%d\" y=\"%d\" width=\"%d\" height=\"%d\" fill=\"#%06x\"/>"
            .formatted(x, y, width, height, colour));
  }

  @Override
  public void text(int x, int y, Anchor anchor, String text) {
    String side = anchor.name().toLowerCase(Locale.ROOT);
    line(
        "<text x=\"%d\" y=\"%d\" text-anchor=\"%s\" fill=\"#%06x\">%s</text>"
            .formatted(x, y + 6, side, Palette.INK, StringEscapeUtils.escapeXml10(text)));
  }

  @Override
  public void image(int x, int y, Raster image) {
    String data = Base64.getEncoder().encodeToString(image.png(""));
    line(
        "<image x=\"%d\" y=\"%d\" width=\"%d\" height=\"%d\" image-rendering=\"optimizeSpeed\" style=\"image-rendering:pixelated\" xlink:href=\"data:image/png;base64,%s\"/>"
            .formatted(x, y, image.width, image.height, data));
  }

  private void line(String element) {
    svg.append(element).append('\n');
  }

  @Override
  public byte[] bytes() {
    return (svg + "</svg>\n").getBytes(UTF_8);
  }
}
