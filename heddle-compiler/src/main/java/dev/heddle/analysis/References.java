package dev.heddle.analysis;

import static dev.heddle.ir.Body.NONE;

import dev.heddle.ir.Alias;
import dev.heddle.ir.Body;
import dev.heddle.ir.Function;
import dev.heddle.ir.Global;
import dev.heddle.ir.Initializer;
import dev.heddle.ir.Op;
import dev.heddle.ir.Variable;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Finds the symbols that a definition names. */
public final class References {
  private References() {}

  /** Reports each symbol once for each time that it is named. */
  public static void forEach(Global global, Consumer<Global> action) {
    if (global instanceof Alias alias) {
      action.accept(alias.target());
    } else if (global instanceof Variable variable) {
      inInitializer(variable.initializer(), action);
    } else if (global instanceof Function function && !function.isDeclaration()) {
      inBody(function.body(), action);
    }
  }

  private static void inInitializer(@Nullable Initializer initializer, Consumer<Global> action) {
    if (initializer != null) {
      for (Initializer.Address address : initializer.addresses()) {
        action.accept(address.target());
      }
    }
  }

  private static void inBody(Body body, Consumer<Global> action) {
    for (int block = 0; block < body.blockCount() && body.mayContain(Op.GLOBAL); block++) {
      for (int user = body.first(block); user != NONE; user = body.next(user)) {
        for (int i = 0, count = body.operandCount(user); i < count; i++) {
          int operand = body.operand(user, i);
          if (body.is(operand, Op.GLOBAL)) {
            action.accept(body.payload(operand, Global.class));
          }
        }
      }
    }
  }
}
