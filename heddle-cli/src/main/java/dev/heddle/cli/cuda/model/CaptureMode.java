package dev.heddle.cli.cuda.model;

/** The values of {@code CUstreamCaptureMode}, in their order. */
public enum CaptureMode {
  GLOBAL,
  THREAD_LOCAL,
  RELAXED
}
