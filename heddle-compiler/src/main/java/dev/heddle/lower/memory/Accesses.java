package dev.heddle.lower.memory;

import static dev.heddle.ir.Body.NONE;

import dev.heddle.analysis.Addresses;
import dev.heddle.ir.Access;
import dev.heddle.ir.AliasTags;
import dev.heddle.ir.Body;
import dev.heddle.ir.Op;
import dev.heddle.ir.OpSet;
import dev.heddle.ir.StatedBits;
import dev.heddle.rewrite.Rewriter;
import dev.heddle.rewrite.Transfers;
import dev.heddle.target.Target;
import org.jspecify.annotations.Nullable;

/** Splits each load and store that is too wide, misaligned or of a type that PTX cannot move. */
public final class Accesses extends Rewriter {
  private static final OpSet CANDIDATES = OpSet.of(Op.LOAD, Op.STORE);

  private final Transfers transfers;

  public Accesses(Body body, Target target) {
    super(body);
    transfers = new Transfers(b, target);
  }

  public void run() {
    rewriteEachOnce(CANDIDATES);
  }

  @Override
  protected boolean applies(int instruction) {
    return !transfers.isOneAccess(Addresses.accessedType(body, instruction), widest(instruction))
        && !Access.ordering(body.immediate(instruction)).isAtomic();
  }

  @Override
  protected int rewrite(int instruction) {
    int pointer = body.operand(instruction, 0);
    long access = body.immediate(instruction);
    AliasTags tags = AliasTags.of(body, instruction);
    int flags = body.flags(instruction) & ~StatedBits.FLAGS;
    if (body.is(instruction, Op.LOAD)) {
      return transfers.read(
          body.type(instruction),
          widest(instruction),
          (offset, type) ->
              tagged(
                  b.load(type, b.pointerAt(pointer, offset), Transfers.at(access, offset), flags),
                  tags));
    }
    transfers.write(
        body.operand(instruction, 1),
        widest(instruction),
        (offset, value) -> {
          if (!body.is(value, Op.UNDEF) || Access.isVolatile(access)) {
            tagged(
                b.store(b.pointerAt(pointer, offset), value, Transfers.at(access, offset)), tags);
          }
        });
    return NONE;
  }

  /** A part of an access has its tags, unless it was folded away. */
  private int tagged(int part, @Nullable AliasTags tags) {
    if (body.op(part).form() == Op.Form.MEMORY) {
      body.setPayload(part, tags);
    }
    return part;
  }

  private int widest(int access) {
    return transfers.widest(body.alignment(access), Transfers.space(body, access));
  }
}
