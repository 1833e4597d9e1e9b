package dev.nimbus.engine.read;

import dev.nimbus.engine.period.PeriodProof;
import dev.nimbus.engine.period.ValueSequence;
import java.util.Optional;

/** A table that was made from the values of a single heap, which may prove a period. */
public interface SequenceTable extends TableReader {

  /** What the first values of one of its value columns prove. Those are counted from 0. */
  Optional<PeriodProof> proof(int column, ValueSequence values);
}
