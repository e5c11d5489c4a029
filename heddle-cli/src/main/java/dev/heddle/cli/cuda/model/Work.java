package dev.heddle.cli.cuda.model;

/**
 * What a stream or a graph holds.
 *
 * @param onHost whether it is a function of the program, which runs even after a fault
 */
public record Work(Runnable action, boolean onHost) {}
