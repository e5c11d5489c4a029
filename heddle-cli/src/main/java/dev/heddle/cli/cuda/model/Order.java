package dev.heddle.cli.cuda.model;

/**
 * Where a copy or a fill is queued.
 *
 * @param blocks whether the call returns only when it is done
 */
public record Order(Stream stream, boolean blocks) {}
