package dev.heddle.read.bitcode;

import static dev.heddle.ir.Body.NONE;

import dev.heddle.frontend.BodyBuilder;
import dev.heddle.frontend.Call;
import dev.heddle.frontend.IntrinsicName;
import dev.heddle.frontend.Types;
import dev.heddle.ir.InlineAssembly;
import dev.heddle.ir.Parameter;
import dev.heddle.ir.Signature;
import dev.heddle.ir.Type;
import dev.heddle.util.IntList;

/** Reads calls. */
final class CallReader {
  private static final int HAS_FAST_MATH = 1 << 17;

  /** {@code tail}, {@code musttail} and {@code notail}. */
  private static final int TAIL_KINDS = 1 | 1 << 14 | 1 << 16;

  private final BitcodeModule module;
  private final OperandCursor operands;
  private final BodyBuilder builder;
  private final DebugReader debug;
  private final Call call = new Call();
  private final IntList metadataIds = new IntList();

  CallReader(BitcodeModule module, OperandCursor operands, BodyBuilder builder, DebugReader debug) {
    this.module = module;
    this.operands = operands;
    this.builder = builder;
    this.debug = debug;
  }

  int call() {
    AttributeList attributes = module.attributes(operands.number());
    long convention = operands.number();
    int flags = (convention & HAS_FAST_MATH) != 0 ? Opcodes.fastMath(operands.number()) : 0;
    if ((convention & TAIL_KINDS) != 0) {
      builder.noteTailCall();
    }
    long type = operands.number();
    Signature prototype = module.index.types.signature(type);
    call.begin(attributes.result(prototype.result()), prototype, flags);
    call.setAttributes(attributes.function().functionBits());
    int id = operands.id();
    Type calleeType = operands.typeIfAhead(id);
    IntrinsicName intrinsic = module.symbols.intrinsic(id);
    InlineAssembly assembly = intrinsic == null ? module.constants.assembly(id) : null;
    int callee = intrinsic == null && assembly == null ? operands.value(id, calleeType) : NONE;
    arguments(type, prototype, attributes);
    if (intrinsic == null) {
      return assembly == null
          ? call.toFunction(builder, callee)
          : call.toAssembly(builder, assembly);
    }
    if (intrinsic.describesVariable() || intrinsic.describesLabel()) {
      debug.call(metadataIds, intrinsic);
    }
    return intrinsic.build(builder, call);
  }

  private void arguments(long type, Signature prototype, AttributeList attributes) {
    metadataIds.clear();
    int position = 0;
    for (; position < prototype.fixedCount(); position++) {
      Parameter plain = prototype.parameter(position);
      if (plain.type() == Types.METADATA) {
        metadataIds.add(operands.id());
        if (module.metadata.isString(metadataIds.last())) {
          call.addString(String.valueOf(module.metadata.complete(metadataIds.last())));
        }
      } else {
        call.addArgument(operands.of(plain.type()), attributes.parameter(position, plain, type));
      }
    }
    while (operands.remaining() > 0) {
      int value = operands.typed();
      call.addArgument(
          value, attributes.parameter(position++, Parameter.of(builder.body().type(value)), type));
    }
  }
}
