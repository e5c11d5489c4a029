package dev.heddle.run.sass.isa;

import dev.heddle.run.sim.isa.Lanewise;
import dev.heddle.run.sim.ptx.Statement;
import java.util.function.LongBinaryOperator;
import java.util.function.LongUnaryOperator;

/**
 * One instruction that is being decoded.
 *
 * @param address where it is
 * @param guard its guard, which is {@code PT} if it has none
 */
record Decoder(
    KernelCode kernel,
    Statement origin,
    int address,
    Token guard,
    Mnemonic mnemonic,
    Arguments operands,
    Steps steps) {
  /** Decodes {@code d, a}, all of 32 bits. */
  void unary(LongUnaryOperator function) {
    operands.set(operands.next(), steps.map(operands.word(), function));
  }

  /** Decodes {@code d, a, b}. */
  void binary(LongBinaryOperator function) {
    operands.set(operands.next(), steps.map(operands.word(), operands.word(), function));
  }

  /** Decodes {@code d, a, b, c}. */
  void ternary(Lanewise.Ternary function) {
    operands.set(
        operands.next(), steps.map(operands.word(), operands.word(), operands.word(), function));
  }
}
