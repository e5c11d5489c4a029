package dev.heddle.intrinsic;

import dev.heddle.analysis.Addresses;
import dev.heddle.ir.Body;
import dev.heddle.ir.Initializer;
import dev.heddle.ir.IrModule;
import dev.heddle.ir.Op;
import dev.heddle.ir.Type;
import dev.heddle.ir.Variable;
import dev.heddle.target.Settings;
import dev.heddle.target.Target;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Answers {@code __nvvm_reflect}, by which a library asks how it is being compiled. */
public final class Reflection {
  static final String INTRINSIC = Table.PREFIX + "reflect";

  private final Map<String, Integer> answers = new HashMap<>();

  /** The user's own answers override those of the target and the module. Any other is 0. */
  public Reflection(IrModule module, Target target, Settings settings) {
    answers.put("__CUDA_ARCH", target.sm() * 10);
    answers.put(
        "__CUDA_FTZ",
        settings.fastFunctions() && settings.flushSubnormals()
            ? 1
            : (int) module.flag("nvvm-reflect-ftz"));
    int precision = settings.sqrtPrecision();
    answers.put(
        "__CUDA_PREC_SQRT",
        precision != Settings.UNSET ? precision : (int) module.flag("nvvm-reflect-prec-sqrt", 1));
    answers.putAll(settings.reflect());
  }

  static boolean isFunction(String name) {
    return name.equals("__nvvm_reflect") || name.equals("__nvvm_reflect_ocl");
  }

  /**
   * Replaces each question that is a constant string with its answer, and tells whether there was
   * one. The branches on it must then be folded: the side not taken may be invalid on this target.
   */
  public boolean resolve(Body body) {
    if (!body.mayContain(Op.INTRINSIC)) {
      return false;
    }
    boolean changed = false;
    for (int value = 1; value < body.valueCount(); value++) {
      if (body.is(value, Op.INTRINSIC) && body.payload(value, Entry.class).stem.equals(INTRINSIC)) {
        String question = stringAt(body, body.operand(value, 0));
        if (question != null) {
          body.replace(value, body.constant(Type.I32, answers.getOrDefault(question, 0)));
          changed = true;
        }
      }
    }
    return changed;
  }

  private static @Nullable String stringAt(Body body, int pointer) {
    int base = Addresses.offset(body, pointer) == 0 ? Addresses.base(body, pointer) : pointer;
    Initializer bytes =
        body.payload(base) instanceof Variable variable ? variable.initializer() : null;
    if (bytes == null) {
      return null;
    }
    StringBuilder text = new StringBuilder();
    while (text.length() < bytes.length() && bytes.read(text.length(), 1) != 0) {
      text.append((char) bytes.read(text.length(), 1));
    }
    return text.toString();
  }
}
