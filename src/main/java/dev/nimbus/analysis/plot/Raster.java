package dev.nimbus.analysis.plot;

import java.awt.image.BufferedImage;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Arrays;
import javax.imageio.IIOImage;
import javax.imageio.ImageIO;
import javax.imageio.ImageTypeSpecifier;
import javax.imageio.ImageWriter;
import javax.imageio.metadata.IIOMetadata;
import javax.imageio.metadata.IIOMetadataNode;
import javax.imageio.stream.ImageOutputStream;
import javax.imageio.stream.MemoryCacheImageOutputStream;

/** Pixels. Nothing here draws with Java 2D, so it needs no display and no font. */
final class Raster {
  private static final String METADATA = "javax_imageio_png_1.0";

  final int width;
  final int height;
  private final int[] pixels;

  Raster(int width, int height) {
    this.width = width;
    this.height = height;
    pixels = new int[width * height];
    Arrays.fill(pixels, Palette.PAPER);
  }

  /** What lies outside is left out. */
  void fill(int x, int y, int across, int down, int colour) {
    for (int row = Math.max(0, y); row < Math.min(height, y + down); row++) {
      for (int column = Math.max(0, x); column < Math.min(width, x + across); column++) {
        pixels[row * width + column] = colour;
      }
    }
  }

  void paste(int x, int y, Raster other) {
    for (int row = 0; row < other.height; row++) {
      System.arraycopy(other.pixels, row * other.width, pixels, (y + row) * width + x, other.width);
    }
  }

  /** The comment comes before the pixels. */
  byte[] png(String comment) {
    BufferedImage image = new BufferedImage(width, height, BufferedImage.TYPE_INT_RGB);
    image.setRGB(0, 0, width, height, pixels, 0, width);
    ImageWriter writer = ImageIO.getImageWritersByFormatName("png").next();
    IIOMetadata metadata = writer.getDefaultImageMetadata(new ImageTypeSpecifier(image), null);
    IIOMetadataNode entry = new IIOMetadataNode("tEXtEntry");
    entry.setAttribute("keyword", "Comment");
    entry.setAttribute("value", comment);
    IIOMetadataNode root = new IIOMetadataNode(METADATA);
    root.appendChild(new IIOMetadataNode("tEXt")).appendChild(entry);
    ByteArrayOutputStream file = new ByteArrayOutputStream();
    try (ImageOutputStream out = new MemoryCacheImageOutputStream(file)) {
      metadata.mergeTree(METADATA, root);
      writer.setOutput(out);
      writer.write(new IIOImage(image, null, metadata));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return file.toByteArray();
  }
}
