package dev.nimbus.analysis.plot;

/** Draws in pixels. */
final class PngCanvas implements Canvas {
  private static final int DOT = 2;

  private final Raster page;
  private final String signature;

  PngCanvas(int width, int height, String signature) {
    this.signature = signature;
    page = new Raster(width, height);
  }

  @Override
  public void rectangle(int x, int y, int width, int height, int colour) {
    page.fill(x, y, width, height, colour);
  }

  @Override
  public void text(int x, int y, Anchor anchor, String text) {
    int width = text.length() * LETTER - DOT;
    int left =
        x
            - switch (anchor) {
              case START -> 0;
              case MIDDLE -> width / 2;
              case END -> width;
            };
    for (int letter = 0; letter < text.length(); letter++) {
      int[] rows = Glyphs.of(text.charAt(letter));
      for (int dot = 0; dot < rows.length * Glyphs.WIDTH; dot++) {
        int row = dot / Glyphs.WIDTH;
        int column = dot % Glyphs.WIDTH;
        if ((rows[row] >> (Glyphs.WIDTH - 1 - column) & 1) != 0) {
          page.fill(
              left + letter * LETTER + column * DOT, y - 7 + row * DOT, DOT, DOT, Palette.INK);
        }
      }
    }
  }

  @Override
  public void image(int x, int y, Raster image) {
    page.paste(x, y, image);
  }

  @Override
  public byte[] bytes() {
    return page.png(signature);
  }
}
