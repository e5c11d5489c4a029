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
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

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

  /** The "align" bundles of the next call. */
  private final List<Bundle> bundles = new ArrayList<>(0);

  private record Bundle(IntList ids, List<@Nullable Type> types) {}

  CallReader(BitcodeModule module, OperandCursor operands, BodyBuilder builder, DebugReader debug) {
    this.module = module;
    this.operands = operands;
    this.builder = builder;
    this.debug = debug;
  }

  /** Notes an operand bundle, which stands before its call. */
  void bundle() {
    List<String> tags = module.index.bundleTags;
    if (tags.get(Damage.index(operands.number(), tags.size(), "operand bundle")).equals("align")) {
      Bundle bundle = new Bundle(new IntList(), new ArrayList<>());
      while (operands.remaining() > 0) {
        bundle.ids.add(operands.id());
        bundle.types.add(operands.typeIfAhead(bundle.ids.last()));
      }
      bundles.add(bundle);
    }
  }

  private void useBundles(boolean assumed) {
    for (int i = 0; assumed && i < bundles.size(); i++) {
      Bundle bundle = bundles.get(i);
      IntList values = new IntList();
      for (int k = 0; k < bundle.ids.size(); k++) {
        values.add(operands.value(bundle.ids.get(k), bundle.types.get(k)));
      }
      builder.assumeAligned(values);
    }
    bundles.clear();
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
    useBundles(intrinsic != null && intrinsic.assumes());
    if (intrinsic == null) {
      return assembly == null
          ? call.toFunction(builder, callee)
          : call.toAssembly(builder, assembly);
    }
    if (intrinsic.describesVariable() || intrinsic.describesLabel()) {
      debug.call(metadataIds, intrinsic);
    } else if (intrinsic.startsScopes() && metadataIds.size() == 1) {
      builder.startScopes(module.metadata.node(metadataIds.last()));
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
