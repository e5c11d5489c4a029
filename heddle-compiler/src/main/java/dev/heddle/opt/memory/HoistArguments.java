package dev.heddle.opt.memory;

import static dev.heddle.ir.Body.NONE;

import dev.heddle.analysis.Addresses;
import dev.heddle.analysis.Origins;
import dev.heddle.analysis.PointerUse;
import dev.heddle.ir.Access;
import dev.heddle.ir.Body;
import dev.heddle.ir.Builder;
import dev.heddle.ir.Op;
import dev.heddle.ir.Parameter;
import dev.heddle.util.LongIntMap;

/**
 * Reads the fields of a kernel's by-value arguments once, at its start. They are then values like
 * its other arguments, so that what is computed from them can be shared, hoisted and made
 * unconditional. ptxas reads each from constant memory wherever it is used, so this takes no
 * register.
 *
 * <pre>
 *   for (...)                     =>   w = p.width;
 *     if (y &lt; 0 || x >= p.width)       for (...) if (y &lt; 0 | x >= w)
 * </pre>
 */
public final class HoistArguments {
  private final Body body;
  private final Origins origins;
  private final Builder atStart;

  /** By parameter and offset: the latest load at the start. */
  private final LongIntMap fields = new LongIntMap();

  private HoistArguments(Body body) {
    this.body = body;
    origins = new Origins(body);
    atStart = new Builder(body);
    atStart.atStart();
  }

  public static boolean run(Body body) {
    if (!body.function().isKernel() || !hasByValueParameter(body)) {
      return false;
    }
    HoistArguments pass = new HoistArguments(body);
    boolean changed = false;
    for (int block = Body.ENTRY + 1; block < body.blockCount(); block++) {
      for (int value = body.first(block); value != NONE; value = body.next(value)) {
        if (body.is(value, Op.LOAD) && pass.readsFixedField(value)) {
          body.replace(value, pass.field(value));
          changed = true;
        }
      }
    }
    return changed;
  }

  private static boolean hasByValueParameter(Body body) {
    for (Parameter parameter : body.function().signature().parameters()) {
      if (parameter.byValue() != null) {
        return true;
      }
    }
    return false;
  }

  private boolean readsFixedField(int load) {
    int pointer = body.operand(load, 0);
    int base = Addresses.base(body, pointer);
    return body.is(base, Op.PARAM)
        && body.type(load).isScalar()
        && Access.isPlain(body.immediate(load))
        && Addresses.isInside(body, pointer, body.type(load).storeSize())
        && (body.declaration(base).hasAny(Parameter.GRID_CONSTANT)
            || !origins.hasAnyUse(base, PointerUse.WRITES | PointerUse.ESCAPES));
  }

  private int field(int load) {
    int base = Addresses.base(body, body.operand(load, 0));
    long offset = Addresses.offset(body, body.operand(load, 0));
    long key = LongIntMap.key(base, (int) offset);
    if (body.type(fields.get(key)) != body.type(load)) {
      int alignment = Access.alignmentAt(body.declaration(base).sourceAlignment(), offset);
      long access = Access.aligned(Math.min(alignment, body.type(load).alignment()));
      fields.put(key, atStart.load(body.type(load), atStart.pointerAt(base, offset), access));
    }
    return fields.get(key);
  }
}
