package dev.heddle.opt.inline;

import static dev.heddle.ir.Body.ENTRY;

import dev.heddle.analysis.Cfg;
import dev.heddle.analysis.Effects;
import dev.heddle.analysis.Origins;
import dev.heddle.analysis.PointerUse;
import dev.heddle.ir.Access;
import dev.heddle.ir.Attribute;
import dev.heddle.ir.Body;
import dev.heddle.ir.Effect;
import dev.heddle.ir.Function;
import dev.heddle.ir.Op;
import dev.heddle.ir.Parameter;
import dev.heddle.ir.Signature;
import java.util.ArrayList;
import java.util.List;

/**
 * Function attribute inference: gives a function the attributes that its body proves, for the calls
 * of it that stay.
 *
 * <pre>
 *   f(p) { return *p; }   =>   f(readonly nocapture p), which writes nothing
 * </pre>
 */
final class InferAttributes {
  private InferAttributes() {}

  static void run(Function function) {
    if (function.hasAny(Attribute.OPT_NONE) || function.linkage().isInterposable()) {
      return;
    }
    Body body = function.body();
    Origins origins = new Origins(body);
    if (function.signature().parameters().stream().anyMatch(each -> each.type().isPointer())) {
      markReadOnlyParameters(function, origins);
    }
    int effects = Effect.NONE;
    for (int block = 0; block < body.blockCount(); block++) {
      for (int value = body.first(block); value != body.last(block); value = body.next(value)) {
        effects |= staysInFrame(body, origins, value) ? Effect.NONE : Effects.of(body, value);
      }
    }
    int attributes = function.attributes();
    attributes |= (effects & Effect.CONVERGENT) != 0 ? Attribute.CONVERGENT : 0;
    if ((effects & (Effect.WRITES | Effect.ORDERS | Effect.VOLATILE)) == 0) {
      attributes |= Attribute.NO_WRITE;
      attributes |= (effects & Effect.READS) == 0 ? Attribute.NO_READ : 0;
      boolean ends = body.successorCount(ENTRY) == 0 || !Cfg.of(body).isCyclic();
      attributes |= ends || function.hasAny(Attribute.MUST_PROGRESS) ? Attribute.WILL_RETURN : 0;
    }
    function.setAttributes(attributes);
  }

  /**
   * A kernel can hand such a parameter a reference to its by-value argument, without copying that
   * to local memory.
   */
  private static void markReadOnlyParameters(Function function, Origins origins) {
    int moreThanReading = ~(PointerUse.READS | PointerUse.STEPS | PointerUse.MERGES);
    Signature signature = function.signature();
    List<Parameter> parameters = new ArrayList<>(signature.parameters());
    for (int i = 0; i < parameters.size(); i++) {
      if (parameters.get(i).type().isPointer()
          && !origins.hasAnyUse(function.body().parameter(i), moreThanReading)) {
        parameters.set(i, parameters.get(i).with(PointerUse.ONLY_READ));
      }
    }
    function.setSignature(
        new Signature(
            signature.result(), parameters, signature.fixedCount(), signature.variadic()));
  }

  /** Whether the instruction touches only the function's own slots. */
  private static boolean staysInFrame(Body body, Origins origins, int instruction) {
    return switch (body.op(instruction)) {
      case LIFETIME_START, LIFETIME_END -> true;
      case LOAD, STORE ->
          Access.isPlain(body.immediate(instruction))
              && body.is(origins.of(body.operand(instruction, 0)), Op.ALLOCA);
      default -> false;
    };
  }
}
