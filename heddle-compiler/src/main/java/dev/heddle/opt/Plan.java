package dev.heddle.opt;

/**
 * How much work one module gets. It is decided once, before the first pass.
 *
 * @param level from 0 to 3
 * @param optimizedInput whether another optimiser has seen the module
 */
public record Plan(int level, boolean optimizedInput) {
  /**
   * Whether loops are unrolled with no pragma or local array to ask for it. Loops that survived
   * another optimiser were kept on purpose.
   */
  public boolean unrollsUnasked() {
    return level >= 2 && !optimizedInput;
  }
}
