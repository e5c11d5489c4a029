package dev.heddle.run.sass.isa;

/**
 * The cycles from an instruction's issue to its result, where that time varies and so is not in the
 * stall counts.
 *
 * <p>The figures are from tables 4 and 5 of Abdelkhalik, Arafa, Santhi and Badawy, "Demystifying
 * the Nvidia Ampere Architecture through Microbenchmarking and Instruction-level Analysis"
 * (arXiv:2208.11174), who measured an A100.
 */
enum Latency {
  /** "Global memory". */
  GLOBAL(290),
  /** "L1 cache". It stands for local and constant memory. */
  FIRST_LEVEL_CACHE(33),
  /** A load from "shared memory". It stands for shuffles too, which take the same path. */
  SHARED(23),
  /** A store to "shared memory". It stands for the time until any operands have been read. */
  OPERANDS(19),
  /** {@code sqrt.approx.f32} at its slowest. It stands for every other computation that varies. */
  COMPUTATION(18);

  private final int cycles;

  Latency(int cycles) {
    this.cycles = cycles;
  }

  int cycles() {
    return cycles;
  }
}
