package dev.heddle.intrinsic;

import static java.util.Objects.requireNonNull;

import dev.heddle.ir.Body;
import dev.heddle.ir.Builder;
import dev.heddle.ir.Function;
import dev.heddle.ir.Signature;
import dev.heddle.ir.Type;
import dev.heddle.target.Gpu;
import dev.heddle.target.Requirement;
import dev.heddle.target.Target;
import java.util.List;

/** The PTX of one call of an entry, on one line, with the registers of {@code PtxasVerdicts}. */
final class SampleCall implements InstructionWriter {
  private final StringBuilder line = new StringBuilder();
  private final IntrinsicSignature prototype;
  private final boolean literals;

  private SampleCall(IntrinsicSignature prototype, boolean literals) {
    this.prototype = prototype;
    this.literals = literals;
  }

  /** All entries of the table that stand for PTX. */
  static List<Entry> instructions() {
    return Table.FAMILIES.stream()
        .flatMap(family -> RowMatcher.entries(Table.family(family), null).stream())
        .filter(entry -> entry.template != null)
        .toList();
  }

  /** Immediates have their highest value. With literals, so has all else that may be a number. */
  static String ptx(Entry entry, boolean literals) {
    Body body = new Body(new Function("sample", Signature.of(Type.VOID)), 16);
    int[] operands =
        entry.prototype.operands.stream()
            .mapToInt(slot -> body.constant(Type.I64, highest(slot)))
            .toArray();
    int call = new Builder(body).intrinsic(entry, Type.VOID, operands);
    SampleCall sample = new SampleCall(entry.prototype, literals);
    requireNonNull(entry.template).write(body, call, Target.of(Gpu.DEFAULT), sample);
    return sample.line.toString();
  }

  private static long highest(IntrinsicOperand slot) {
    return slot.range == null ? 1 : slot.range.highest;
  }

  @Override
  public boolean isOpenCl() {
    return false;
  }

  @Override
  public void require(Requirement requirement) {}

  @Override
  public void removedAt(int version, String intrinsic) {}

  @Override
  public void text(String text) {
    line.append(text);
  }

  @Override
  public void operand(int operand, Form form) {
    IntrinsicOperand slot = prototype.operands.get(operand);
    if (literals && form == Form.VALUE) {
      line.append(highest(slot)).append(slot.type.isFloat() ? ".0" : "");
    } else {
      register(slot, operand);
      line.append(literals && form == Form.ADDRESS ? "+128" : "");
    }
  }

  @Override
  public void result(int field) {
    register(prototype.results.get(Math.min(field, prototype.results.size() - 1)), field);
  }

  @Override
  public void endLine() {}

  private void register(IntrinsicOperand slot, int number) {
    line.append("%b").append(slot.pieceType().bits()).append('_').append(number);
  }
}
