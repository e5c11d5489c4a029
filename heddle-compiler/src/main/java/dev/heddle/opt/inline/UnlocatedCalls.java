package dev.heddle.opt.inline;

import dev.heddle.ir.Body;
import dev.heddle.ir.DebugLocation;
import dev.heddle.ir.Function;
import dev.heddle.ir.Metadata;
import dev.heddle.ir.Metadata.Field;
import dev.heddle.ir.Metadata.Kind;

/**
 * Gives line 0 to a call that has no location, since a callee's lines can only be kept under one.
 */
final class UnlocatedCalls {
  private UnlocatedCalls() {}

  static void locate(Body body, int call, Function callee) {
    Metadata inlined = callee.subprogram();
    if (inlined == null || !(inlined.get(Field.UNIT) instanceof Metadata unit)) {
      return;
    }
    Metadata own = body.function().subprogram();
    if (own != null) {
      body.setPlace(call, body.position(call), new DebugLocation(0, 0, own, null));
      return;
    }
    // The caller's code would otherwise count as the last line that was inlined before it.
    DebugLocation unknown = new DebugLocation(0, 0, describe(body.function(), unit), null);
    for (int value = 1; value < body.valueCount(); value++) {
      if (body.block(value) != Body.NO_BLOCK) {
        body.setPlace(value, body.position(value), unknown);
      }
    }
  }

  private static Metadata describe(Function function, Metadata unit) {
    Metadata subprogram = new Metadata();
    subprogram.setKind(Kind.SUBPROGRAM);
    subprogram.set(Field.NAME, function.name());
    subprogram.set(Field.IS_DEFINITION, 1L);
    subprogram.set(Field.UNIT, unit);
    function.setSubprogram(subprogram);
    return subprogram;
  }
}
