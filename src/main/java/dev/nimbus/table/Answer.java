package dev.nimbus.table;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a table knows of a position, as text.
 *
 * @param outcome P, N or, in a loopy graph, D for a draw
 * @param moves all the moves that keep a win, or a draw
 */
public record Answer(
    String position,
    String outcome,
    @Nullable Long grundy,
    @Nullable Long remoteness,
    @Nullable Long layer,
    List<String> moves) {}
