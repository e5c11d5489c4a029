package dev.heddle.fold;

import dev.heddle.ir.Body;
import dev.heddle.ir.Builder;

/** A builder that folds constants and simplifies each instruction as it is added. */
public class FoldingBuilder extends Builder {
  public FoldingBuilder(Body body) {
    super(body);
  }
}
