package dev.nimbus.analysis.plot;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nimbus.testing.Problems;
import dev.nimbus.testing.Tables;
import java.awt.image.BufferedImage;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;
import java.util.stream.IntStream;
import javax.imageio.ImageIO;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.parsers.ParserConfigurationException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.w3c.dom.Document;
import org.w3c.dom.Element;
import org.xml.sax.SAXException;

/** Reads pictures back with the JDK's own decoders. */
class PlotTest {
  @TempDir Path directory;

  private PlotView view(String problem, String... slices) throws IOException {
    return PlotView.of(
        Tables.write(Problems.plan(problem, 20_000), directory), List.of(slices), false);
  }

  private static Document svg(Figure figure)
      throws IOException, SAXException, ParserConfigurationException {
    return DocumentBuilderFactory.newInstance()
        .newDocumentBuilder()
        .parse(new ByteArrayInputStream(figure.draw(SvgCanvas::new, "")));
  }

  /** The colour in the middle of each of so many cells, from the bottom left. */
  private static int[][] cells(Figure figure, int across, int up) throws Exception {
    String data =
        ((Element) svg(figure).getElementsByTagName("image").item(0)).getAttribute("xlink:href");
    BufferedImage image =
        ImageIO.read(new ByteArrayInputStream(Base64.getDecoder().decode(data.split(",")[1])));
    int[][] cells = new int[across][up];
    for (int x = 0; x < across; x++) {
      for (int y = 0; y < up; y++) {
        cells[x][y] =
            0xffffff
                & image.getRGB(
                    (2 * x + 1) * image.getWidth() / (2 * across),
                    image.getHeight() - 1 - (2 * y + 1) * image.getHeight() / (2 * up));
      }
    }
    return cells;
  }

  @ParameterizedTest
  @ValueSource(strings = {"", " --sorted"})
  void aHeatMapOfASliceShowsEveryValue(String options) throws Exception {
    int[][] cells =
        cells(PlotKind.HEAT.figure(view("nim:3 --max 15" + options, "h1=5", "h2=0..7")), 16, 8);
    for (int x = 0; x < 16; x++) {
      for (int y = 0; y < 8; y++) {
        assertThat(cells[x][y])
            .isEqualTo((x ^ 5 ^ y) == 0 ? Palette.PAPER : Palette.of(x ^ 5 ^ y, 1, 15));
      }
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"", " --p-only --sorted"})
  void aScatterPlotShowsThePPositions(String options) throws Exception {
    int[][] cells =
        cells(PlotKind.SCATTER.figure(view("nim:3 --max 15" + options, "h2=6")), 16, 16);
    for (int x = 0; x < 16; x++) {
      for (int y = 0; y < 16; y++) {
        assertThat(cells[x][y]).isEqualTo((x ^ y) == 6 ? Palette.DOT : Palette.PAPER);
      }
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "kayles --max 200 | proved period 12 from heap 71",
        "kayles --max 140 | apparent period 12",
        "grundy --max 300 | no period"
      })
  void aSequenceSaysWhatIsKnownOfItsPeriod(String problem, String legend) throws Exception {
    assertThat(svg(PlotKind.SEQUENCE.figure(view(problem))).getDocumentElement().getTextContent())
        .contains(legend, "h0", "grundy");
  }

  @Test
  void aLargeTableIsSampledAndSaysSo() throws Exception {
    Figure figure = PlotKind.HEAT.figure(view("wythoff --max 2100,40"));
    assertThat(figure.notes()).contains("sampled: one position of each 3 by 1");
    assertThat(ImageIO.read(new ByteArrayInputStream(figure.draw(PngCanvas::new, ""))).getWidth())
        .isBetween(700, 1200);
  }

  @Test
  void aTitleStaysText() throws Exception {
    Axis axis = Axis.of("h0", 0, 3, 100);
    assertThat(svg(new Figure("<b>&\u0001", axis, axis)).getDocumentElement().getTextContent())
        .contains("<b>&");
  }

  @Test
  void theRampGetsLighterAllTheWay() {
    assertThat(
            IntStream.range(0, 40)
                .map(value -> Palette.of(value, 0, 39))
                .mapToObj(
                    colour ->
                        0.2126 * (colour >> 16)
                            + 0.7152 * (colour >> 8 & 0xff)
                            + 0.0722 * (colour & 0xff))
                .toList())
        .isSorted();
  }
}
