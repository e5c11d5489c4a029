package dev.heddle.ir;

/** A statement of inline PTX. Text and constraints have one char for each byte of the input. */
public final class InlineAssembly {
  private final String text;
  private final String constraints;
  private final boolean sideEffects;
  private final boolean clobbersMemory;

  public InlineAssembly(String text, String constraints, boolean sideEffects) {
    this.text = text;
    this.constraints = constraints;
    this.sideEffects = sideEffects;
    this.clobbersMemory = constraints.contains("~{memory}") || constraints.contains("*");
  }

  public String text() {
    return text;
  }

  public String constraints() {
    return constraints;
  }

  public boolean hasSideEffects() {
    return sideEffects;
  }

  /** Whether it has a {@code memory} clobber or an operand in memory. */
  public boolean clobbersMemory() {
    return clobbersMemory;
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof InlineAssembly that
        && sideEffects == that.sideEffects
        && text.equals(that.text)
        && constraints.equals(that.constraints);
  }

  @Override
  public int hashCode() {
    return text.hashCode();
  }
}
