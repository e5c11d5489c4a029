package dev.heddle.run.sass.isa;

/** Says which part of an instruction the device does not have. */
final class Unsupported extends RuntimeException {
  private static final long serialVersionUID = 1;

  Unsupported(String part) {
    super(part, null, false, false);
  }
}
