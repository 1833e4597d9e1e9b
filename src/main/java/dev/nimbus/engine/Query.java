package dev.nimbus.engine;

import dev.nimbus.engine.model.Problem;
import java.util.Optional;
import java.util.function.Supplier;

/**
 * A position of a game, with no table.
 *
 * @param problem whose space holds all that can follow, and may be far too large to solve
 * @param enclosing the smallest table that has the position, if there is one
 */
public record Query(Problem problem, long[] position, Supplier<Optional<Problem>> enclosing) {}
