package dev.heddle.analysis;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.heddle.analysis.Linear.Form;
import dev.heddle.analysis.Linear.Widening;
import dev.heddle.ir.Body;
import dev.heddle.ir.Builder;
import dev.heddle.ir.Flag;
import dev.heddle.ir.Function;
import dev.heddle.ir.Op;
import dev.heddle.ir.Signature;
import dev.heddle.ir.Type;
import org.junit.jupiter.api.Test;

class LinearTest {
  private final Body body =
      new Body(new Function("f", Signature.of(Type.VOID, Type.PTR, Type.I32)), 16);
  private final Builder out = new Builder(body);
  private final int base = body.parameter(0);
  private final int index = body.parameter(1);

  @Test
  void promiseLetsAConstantOutOfItsExtension() {
    int sum = out.binary(Op.ADD, index, out.i32(-3), Flag.NSW);
    assertEquals(new Form(base, 4, index, Widening.SIGNED, 8 - 12), element(Op.SEXT, sum));
  }

  @Test
  void sumThatMayWrapIsTheIndex() {
    int sum = out.binary(Op.ADD, index, out.i32(1), Flag.NSW);
    assertEquals(new Form(base, 4, sum, Widening.UNSIGNED, 8), element(Op.ZEXT, sum));
  }

  @Test
  void smallNumbersNeedNoPromise() {
    int lane = out.binaryWith(Op.AND, index, 31);
    int odd = out.binaryWith(Op.OR, out.binaryWith(Op.SHL, lane, 1), 1);
    assertEquals(new Form(base, 8, lane, Widening.UNSIGNED, 8 + 4), element(Op.ZEXT, odd));
  }

  @Test
  void productThatMayReachTheSignIsTheIndex() {
    int doubled = out.binaryWith(Op.SHL, out.binaryWith(Op.LSHR, index, 1), 1);
    assertEquals(new Form(base, 4, doubled, Widening.SIGNED, 8), element(Op.SEXT, doubled));
  }

  /** The form of {@code base + 4 * word + 8}. */
  private Form element(Op extension, int word) {
    int offset = out.binaryWith(Op.SHL, out.cast(extension, word, Type.I64), 2);
    return new Linear(body).of(out.pointerAt(out.pointerAdd(base, offset, 0), 8));
  }
}
