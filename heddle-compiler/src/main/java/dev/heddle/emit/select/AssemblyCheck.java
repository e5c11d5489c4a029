package dev.heddle.emit.select;

import dev.heddle.ir.Body;
import dev.heddle.ir.InlineAssembly;

/** Lets the maker of a statement of inline assembly apply the emitter's rules at once. */
public final class AssemblyCheck {
  private AssemblyCheck() {}

  /** Throws an error if the statement's constraints do not suit its arguments and result. */
  public static void run(Body body, int statement) {
    var _ = new Assembly(body, statement, body.payload(statement, InlineAssembly.class));
  }
}
