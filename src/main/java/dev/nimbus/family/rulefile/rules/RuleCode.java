package dev.nimbus.family.rulefile.rules;

import dev.nimbus.core.arithmetic.Expression;
import dev.nimbus.core.arithmetic.ExpressionSource;
import dev.nimbus.core.arithmetic.Mistake;
import dev.nimbus.core.arithmetic.Whole;
import dev.nimbus.engine.linear.JavaSource;
import dev.nimbus.engine.linear.LinearMove;
import dev.nimbus.engine.linear.OptionLoop;
import dev.nimbus.game.Options;
import java.util.List;
import java.util.stream.IntStream;

/**
 * The plain definition of a rule file's game, as generated code. It has no fields, so threads share
 * it. Its methods may throw a {@link Mistake}.
 */
public abstract class RuleCode {
  static RuleCode of(RuleFile file, List<LinearMove> moves) {
    int heaps = file.heaps().size();
    JavaSource source = new JavaSource();
    JavaSource dispatch = new JavaSource();
    int count = 0;
    for (int move = 0; move < moves.size(); move++) {
      dispatch.line("case %:", move);
      for (OptionLoop loop : moves.get(move).loops()) {
        dispatch.line("loop%(p, out);", count);
        open("static void loop" + count++ + "(long[] p, Options out)", heaps, source);
        source.line("%", loop.before());
        for (int part = 0; part < loop.parts().size(); part++) {
          set(loop.parts().get(part), source);
          source.line(part + 1 < loop.parts().size() ? "out.addPart(p);" : "out.add(p);");
        }
        source.line("%", loop.after());
        set(IntStream.range(0, heaps).mapToObj(heap -> "h" + heap).toList(), source);
        source.line("}");
      }
      dispatch.line("break;");
    }
    source.line(
        "public void options(int move, long[] p, Options out) { switch (move) { % } }", dispatch);
    ExpressionSource text =
        new ExpressionSource(MoveLoops.variables(file.heaps(), heap -> "h" + heap));
    open("public boolean isPosition(long[] p)", heaps, source);
    String holds = text.condition(file.positions());
    source.line("% return %; }", text.take(), holds);
    open("public long rank(long[] p)", heaps, source);
    Expression rank = file.rank();
    String value =
        rank == null ? "0" : ExpressionSource.call("natural", rank.place(), text.whole(rank));
    source.line("% return %; }", text.take(), value);
    return source.compile(RuleCode.class, Options.class, Whole.class);
  }

  private static void open(String signature, int heaps, JavaSource source) {
    source.line("% {", signature);
    IntStream.range(0, heaps).forEach(heap -> source.line("long h% = p[%];", heap, heap));
  }

  private static void set(List<String> heaps, JavaSource source) {
    IntStream.range(0, heaps.size())
        .forEach(heap -> source.line("p[%] = %;", heap, heaps.get(heap)));
  }

  /** Lists those of one move in the position's own array, which it then puts back. */
  public abstract void options(int move, long[] position, Options out);

  public abstract boolean isPosition(long[] position);

  /** By the file's line {@code rank}, if it has one. */
  public abstract long rank(long[] position);
}
