package dev.nimbus.engine.linear;

import dev.nimbus.core.arithmetic.Mistake;
import java.io.Serializable;
import java.util.List;

/**
 * Java statements that meet options of the position {@code h0, h1, ...}, with a gap for what is to
 * be done with each. They may throw a {@link Mistake}. No text of a user's is in them.
 *
 * @param parts the expressions that give the option's heaps within the gap
 */
public record OptionLoop(String before, List<List<String>> parts, String after)
    implements Serializable {}
