package dev.nimbus.engine.model;

/**
 * Where the tasks of a plan would run.
 *
 * @param cores how many tasks run at once
 * @param together how many of them run in one process
 * @param taskBytes the memory that one task may use
 */
public record Machine(int cores, int together, long taskBytes) {}
