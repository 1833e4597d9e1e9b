package dev.nimbus.family.partizan.trap;

import dev.nimbus.core.Progress;
import dev.nimbus.engine.solve.SurveyJob;
import dev.nimbus.family.partizan.rules.AngelRules;
import java.io.Serializable;
import java.util.List;

/** Who wins each of some regions from its centre. */
public record RegionSweep(List<AngelRules> regions, Budget budget)
    implements SurveyJob.Survey<RegionSweep.Row> {
  /** The verdicts of one region. The components are stored keys. */
  public record Row(
      String game,
      int rows,
      int columns,
      String angelFirst,
      String angelFirstMethod,
      String devilFirst,
      String devilFirstMethod)
      implements Serializable {
    public static Row of(AngelRules region, TrapSearch search) {
      TrapSearch.Verdict angel = search.verdict(AngelRules.ANGEL);
      TrapSearch.Verdict devil = search.verdict(AngelRules.DEVIL);
      return new Row(
          region.spec(),
          region.rows(),
          region.columns(),
          angel.winner(),
          angel.method(),
          devil.winner(),
          devil.method());
    }
  }

  @Override
  public int size() {
    return regions.size();
  }

  @Override
  public Class<Row> rowType() {
    return Row.class;
  }

  @Override
  public Row decide(int game) {
    AngelRules region = regions.get(game);
    return Row.of(
        region, TrapSearch.decide(region, TrapSearch.openings(region), budget, Progress.SILENT));
  }
}
