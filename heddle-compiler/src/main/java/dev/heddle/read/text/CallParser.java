package dev.heddle.read.text;

import dev.heddle.frontend.Attributes;
import dev.heddle.frontend.BodyBuilder;
import dev.heddle.frontend.Call;
import dev.heddle.frontend.DebugOperand;
import dev.heddle.frontend.IntrinsicName;
import dev.heddle.frontend.Types;
import dev.heddle.ir.DebugLocation;
import dev.heddle.ir.InlineAssembly;
import dev.heddle.ir.Parameter;
import dev.heddle.ir.Type;
import dev.heddle.util.IntList;
import org.jspecify.annotations.Nullable;

/** Parses calls, and the debug records that have replaced calls of {@code llvm.dbg}. */
final class CallParser {
  private final TextModule module;
  private final Lexer in;
  private final OperandParser operands;
  private final BodyBuilder builder;
  private final Call call = new Call();

  CallParser(TextModule module, OperandParser operands, BodyBuilder builder) {
    this.module = module;
    in = module.in;
    this.operands = operands;
    this.builder = builder;
  }

  /** Parses what follows the keyword {@code call}. */
  int call() {
    int flags = Keywords.flags(in);
    module.attributes.convention();
    Attributes ofResult = module.attributes.optional();
    Type pointer = module.types.addressSpace();
    Type type = module.types.typeOrFunction();
    Parameter result = ofResult == null ? Parameter.of(type) : ofResult.parameter(type, null);
    call.begin(result, module.types.function(), flags);
    if (in.accept("asm")) {
      InlineAssembly assembly = assembly();
      arguments(null);
      return call.toAssembly(builder, assembly);
    }
    IntrinsicName intrinsic = in.kind == Token.GLOBAL ? module.constants.symbol().intrinsic : null;
    if (intrinsic == null) {
      int callee = operands.value(pointer);
      arguments(null);
      return call.toFunction(builder, callee);
    }
    in.next();
    if (intrinsic.describesVariable() && module.builder.hasDebugVariables()) {
      debugCall(intrinsic.describesAddress());
    } else if (intrinsic.describesLabel() && module.builder.hasDebugVariables()) {
      labelCall();
    } else {
      arguments(intrinsic);
    }
    return intrinsic.build(builder, call);
  }

  /** Parses a record such as {@code #dbg_value(...)}. */
  void debugRecord() {
    boolean isAddress = in.isNamed("dbg_declare");
    boolean isAssignment = in.isNamed("dbg_assign");
    boolean isValue = isAssignment || in.isNamed("dbg_value") || in.isNamed("dbg_declare_value");
    if (!isAddress && !isValue && !in.isNamed("dbg_label")) {
      throw in.expected("an instruction");
    }
    in.next();
    if (!module.builder.hasDebugVariables()) {
      in.skip();
      return;
    }
    in.expect('(');
    if (!isAddress && !isValue) {
      Object label = module.metadata.complete();
      in.expect(',');
      builder.addDebugLabel(label, module.location());
      in.expect(')');
      return;
    }
    DebugOperand operand = metadataOperand();
    Object variable = nextMetadata();
    Object expression = nextMetadata();
    DebugOperand destination = isAssignment ? destination() : DebugOperand.NOTHING;
    in.expect(',');
    builder.addDebugValue(operand, destination, variable, expression, isAddress, module.location());
    in.expect(')');
  }

  private void debugCall(boolean isAddress) {
    int opening = in.start;
    in.expect('(');
    in.expect("metadata");
    DebugOperand operand = metadataOperand();
    Object variable = nextMetadata();
    Object expression = nextMetadata();
    DebugOperand destination = in.kind == ',' ? destination() : DebugOperand.NOTHING;
    builder.addDebugValue(operand, destination, variable, expression, isAddress, endCall(opening));
  }

  private void labelCall() {
    int opening = in.start;
    in.expect('(');
    in.expect("metadata");
    Object label = module.metadata.complete();
    builder.addDebugLabel(label, endCall(opening));
  }

  /** Goes on to the attachments of a call of {@code llvm.dbg}, and looks ahead for its location. */
  private @Nullable DebugLocation endCall(int opening) {
    in.seek(opening);
    in.skip();
    module.attributes.ofCall();
    int attachments = in.start;
    DebugLocation location = null;
    if (in.accept(',') && in.kind == Token.METADATA && in.isNamed("dbg")) {
      in.next();
      location = module.location();
    }
    in.seek(attachments);
    return location;
  }

  /** The three further operands of an assignment: an id, an address and its expression. */
  private DebugOperand destination() {
    DebugOperand address = DebugOperand.NOTHING;
    for (int i = 0; i < 2; i++) {
      in.expect(',');
      in.accept("metadata");
      address = metadataOperand();
    }
    return address.unlessChangedBy(nextMetadata());
  }

  private @Nullable Object nextMetadata() {
    in.expect(',');
    in.accept("metadata");
    return module.metadata.complete();
  }

  /** A value as metadata, or any node, which describes nothing. */
  private DebugOperand metadataOperand() {
    if (in.kind == Token.METADATA || in.kind == '!' || in.is("distinct")) {
      module.metadata.skipNode();
      return DebugOperand.NOTHING;
    }
    Type type = module.types.type();
    return in.kind == Token.LOCAL
        ? new DebugOperand(operands.slot(), null)
        : new DebugOperand(-1, module.constants.constant(type));
  }

  private InlineAssembly assembly() {
    boolean sideEffects = in.accept("sideeffect");
    in.accept("alignstack");
    in.accept("inteldialect");
    in.accept("unwind");
    String text = in.expectString();
    in.expect(',');
    return new InlineAssembly(text, in.expectString(), sideEffects);
  }

  /** The arguments, and the attributes and operand bundles after them. */
  private void arguments(@Nullable IntrinsicName intrinsic) {
    in.expect('(');
    if (in.kind != ')') {
      do {
        argument(intrinsic != null && intrinsic.startsScopes());
      } while (in.accept(','));
    }
    in.expect(')');
    call.setAttributes(module.attributes.ofCall());
    if (intrinsic != null && intrinsic.assumes() && in.accept('[')) {
      do {
        assumedBundle();
      } while (in.accept(','));
      in.expect(']');
    } else if (in.kind == '[') {
      in.skip();
    }
  }

  private void assumedBundle() {
    if (!in.expectString().equals("align")) {
      in.skip();
      return;
    }
    IntList values = new IntList();
    in.expect('(');
    while (in.kind != ')' && (values.isEmpty() || in.accept(','))) {
      values.add(operands.typed());
    }
    in.expect(')');
    builder.assumeAligned(values);
  }

  private void argument(boolean isScopes) {
    Type type = module.types.type();
    if (type == Types.METADATA && in.kind == '!' && in.following() == '"') {
      in.next();
      call.addString(in.expectString());
    } else if (type == Types.METADATA && isScopes) {
      builder.startScopes(module.metadata.node());
    } else if (type == Types.METADATA) {
      metadataOperand();
    } else {
      Parameter parameter = module.attributes.parameter(type);
      call.addArgument(operands.value(type), parameter);
    }
  }
}
