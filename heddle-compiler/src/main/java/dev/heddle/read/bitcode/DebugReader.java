package dev.heddle.read.bitcode;

import dev.heddle.frontend.BodyBuilder;
import dev.heddle.frontend.DebugOperand;
import dev.heddle.frontend.IntrinsicName;
import dev.heddle.ir.DebugLocation;
import dev.heddle.util.IntList;
import org.jspecify.annotations.Nullable;

/** Reads the locations and debug records that follow the instructions of a function. */
final class DebugReader {
  private static final int SAME_LOCATION = 33;
  private static final int LOCATION = 35;
  private static final int VALUE = 61;
  private static final int DECLARE = 62;
  private static final int ASSIGN = 63;
  private static final int SIMPLE_VALUE = 64;
  private static final int LABEL = 65;
  private static final int DECLARE_VALUE = 66;

  /** A call of {@code llvm.dbg}, by the ids of its operands. */
  private record DebugCall(IntList ids, IntrinsicName callee) {}

  private final MetadataReader metadata;
  private final OperandCursor operands;
  private final BodyBuilder builder;
  private final boolean withLocations;
  private final boolean withVariables;
  private @Nullable DebugLocation location;

  /** The latest instruction if it is such a call, which waits for its location. */
  private @Nullable DebugCall waiting;

  DebugReader(BitcodeModule module, OperandCursor operands, BodyBuilder builder) {
    metadata = module.metadata;
    withLocations = module.builder.hasDebugInfo();
    withVariables = module.builder.hasDebugVariables();
    this.operands = operands;
    this.builder = builder;
  }

  static boolean reads(int code) {
    return code == SAME_LOCATION || code == LOCATION || (code >= VALUE && code <= DECLARE_VALUE);
  }

  void read(int code) {
    if (code >= VALUE ? !withVariables : !withLocations) {
      return;
    }
    switch (code) {
      case LOCATION -> {
        int line = (int) operands.number();
        int column = (int) operands.number();
        Object scope = metadata.complete(operands.number() - 1);
        location = metadata.location(line, column, scope, metadata.complete(operands.number() - 1));
        locate();
      }
      case SAME_LOCATION -> locate();
      case LABEL -> {
        DebugLocation place = metadata.location(metadata.complete(operands.number()));
        builder.addDebugLabel(metadata.complete(operands.number()), place);
      }
      default -> record(code);
    }
  }

  void beginInstruction() {
    waiting = null;
  }

  void call(IntList metadataIds, IntrinsicName callee) {
    if (withVariables && metadataIds.size() >= (callee.describesLabel() ? 1 : 3)) {
      waiting = new DebugCall(metadataIds, callee);
    }
  }

  private void locate() {
    builder.locate(location);
    DebugCall call = waiting;
    if (call != null && call.callee.describesLabel()) {
      builder.addDebugLabel(metadata.complete(call.ids.get(0)), location);
    } else if (call != null) {
      IntList ids = call.ids;
      builder.addDebugValue(
          operands.debugOperand(metadata.valueId(ids.get(0))),
          ids.size() > 5 ? destination(ids.get(4), ids.get(5)) : DebugOperand.NOTHING,
          metadata.complete(ids.get(1)),
          metadata.complete(ids.get(2)),
          call.callee.describesAddress(),
          location);
    }
  }

  private void record(int code) {
    DebugLocation place = metadata.location(metadata.complete(operands.number()));
    Object variable = metadata.complete(operands.number());
    Object expression = metadata.complete(operands.number());
    long value = code == SIMPLE_VALUE ? operands.id() : metadata.valueId(operands.number());
    DebugOperand destination = DebugOperand.NOTHING;
    if (code == ASSIGN) {
      operands.number(); // The id that ties it to a store.
      long addressExpression = operands.number();
      destination = destination(operands.number(), addressExpression);
    }
    builder.addDebugValue(
        operands.debugOperand(value), destination, variable, expression, code == DECLARE, place);
  }

  private DebugOperand destination(long address, long expression) {
    return operands
        .debugOperand(metadata.valueId(address))
        .unlessChangedBy(metadata.complete(expression));
  }
}
