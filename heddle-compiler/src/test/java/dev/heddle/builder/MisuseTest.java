package dev.heddle.builder;

import static dev.heddle.builder.DataType.F32;
import static dev.heddle.builder.DataType.I1;
import static dev.heddle.builder.DataType.I32;
import static dev.heddle.builder.DataType.I64;
import static dev.heddle.builder.DataType.I8;
import static dev.heddle.builder.DataType.PTR;
import static dev.heddle.builder.DataType.VOID;
import static dev.heddle.builder.MemoryOrder.ACQUIRE;
import static dev.heddle.builder.MemoryOrder.RELAXED;
import static dev.heddle.builder.MemoryOrder.RELEASE;
import static dev.heddle.builder.MemoryScope.DEVICE;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;

/** Each misuse fails at the call that made it, and says why. */
class MisuseTest {
  private static final Value ONE = I32.constant(1);
  private static final Value TRUE = I1.constant(1);

  private static void refused(String reason, Executable call) {
    String message = assertThrows(BuildException.class, call).getMessage();
    assertTrue(message.contains(reason), message);
  }

  /** Builds a kernel of an integer and a pointer. */
  private static DeviceModule inKernel(BiConsumer<ModuleBuilder, CodeBuilder> test) {
    return DeviceModule.build("test", m -> m.kernel("k", I32, PTR).body(k -> test.accept(m, k)));
  }

  @Test
  void typesAndConstants() {
    refused("256 is not a value of type i8", () -> I8.constant(256));
    refused("-129 is not a value of type i8", () -> I8.constant(-129));
    refused("0.5 is not a value of type i32", () -> I32.constant(0.5));
    refused("limit on integer width", () -> DataType.integer(0));
    refused("only a result can have type void", () -> DataType.array(VOID, 2));
    refused("depends on the options", () -> DataType.struct(DataType.pointer(MemorySpace.SHARED)));
    refused("only a pointer can be noAlias", I32::noAlias);
    refused("power of two", () -> PTR.aligned(3));
    refused("must be a pointer", () -> Ref.of(I32, ONE));
  }

  @Test
  void wrongTypesLeaveNothingBehind() {
    DeviceModule module =
        inKernel((_, k) -> {
          Value real = F32.constant(1);
          Ref cell = Ref.of(I32, k.parameter(1));
          refused("in function 'k': add cannot take (i32, float)", () -> k.add(ONE, real));
          refused("cannot take (float, float)", () -> k.xor(real, real));
          refused("cannot take (i32, i32)", () -> k.compare(Comparison.ORDERED, ONE, ONE));
          refused("must have type i32, not float", () -> k.store(cell, real));
          refused("a condition must have type i1", () -> k.ifThen(ONE, () -> {}));
          refused("cannot convert float to ptr", () -> k.convert(real, PTR));
          refused("bitcast cannot take", () -> k.bitcast(real, I64));
          refused("i32 has no element 0", () -> k.extract(ONE, 0));
          refused("only an array has elements", () -> k.element(cell, ONE));
          refused("ret cannot take (i32)", () -> k.returnValue(ONE));
          refused("must be positive", () -> k.forLoop(ONE, ONE, I32.zero(), _ -> {}));
          refused("none at 2", () -> k.parameter(2));
          refused("not passed by value", () -> k.parameterRef(1));
        });
    assertEquals(inKernel((_, _) -> {}).toLlvm(), module.toLlvm());
  }

  @Test
  void memory() {
    inKernel((m, k) -> {
      Ref cell = m.global("cell", I32);
      refused("load cannot be release", () -> k.load(cell, RELEASE, DEVICE));
      refused("store cannot be acquire", () -> k.store(cell, ONE, ACQUIRE, DEVICE));
      refused("fence cannot be monotonic", () -> k.fence(RELAXED, DEVICE));
      refused("atomicrmw cannot", () -> k.atomic(Update.MINIMUM, cell, ONE, RELAXED, DEVICE));
      refused("cannot be written", () -> k.store(m.constant("fixed", I32), ONE));
      refused("no element 1", () -> k.element(k.local(DataType.array(I32, 1)), ONE));
      refused("4 bytes, not 1", () -> m.global("g", I32, MemorySegment.ofArray(new byte[1])));
    });
  }

  @Test
  void calls() {
    inKernel((m, k) -> {
      Callee f = m.external("f", VOID, F32);
      refused("takes 1 arguments, not 0", () -> k.call(f));
      refused("argument 0 of 'f' must have type float", () -> k.call(f, ONE));
      refused("returns nothing", () -> k.freeze(k.call(f, F32.zero())));
      refused("only be launched", () -> k.call(m.kernel("other").body(_ -> {})));
      refused("unknown intrinsic", () -> k.intrinsic("llvm.nvvm.nothing", I32));
      refused("unknown intrinsic", () -> k.intrinsic("sin", F32, F32.zero()));
      refused("not an intrinsic", () -> k.intrinsic("llvm.nothing", I32));
      refused("cannot take (i32)", () -> k.intrinsic("llvm.sin", I32, ONE));
      refused("a constant i1", () -> k.intrinsic("llvm.abs", I32, ONE));
      refused("takes 2 arguments", () -> k.intrinsic("llvm.nvvm.vote.ballot.sync", I32));
      refused("start with __nv_", () -> k.libdevice("sinf", F32, F32.zero()));
      refused("%f prints double, not i32", () -> k.printf("%f", ONE));
      refused("%d prints i32, not i64", () -> k.printf("%d", I64.zero()));
      refused("takes 1 arguments, not 0", () -> k.printf("%d"));
      refused("do not match", () -> k.ptx("", "=r,r", I32));
      refused("out of place", () -> k.ptx("", "r,=r", I32, ONE));
    });
  }

  @Test
  void valuesStayWhereTheirDefinitionHasRun() {
    List<Value> escaped = new ArrayList<>();
    inKernel((m, k) -> {
      k.ifThenElse(
          TRUE,
          () -> escaped.add(k.laneIndex()),
          () -> refused("may not have run", () -> k.neg(escaped.getLast())));
      refused("may not have run", () -> k.neg(escaped.getLast()));
      k.forLoop(ONE, ONE, i -> escaped.add(k.neg(i)));
      refused("may not have run", () -> k.neg(escaped.getLast()));
      m.kernel("other")
          .body(other -> {
            refused("belongs to function 'k'", () -> other.neg(k.parameter(0)));
            refused("belongs to function 'k'", () -> other.jump(k.newLabel()));
          });
      escaped.add(m.global("g", I32).address());
    });
    inKernel((_, k) -> refused("another module", () -> k.freeze(escaped.getLast())));
  }

  @Test
  void blocks() {
    inKernel((_, k) -> {
      refused("body of a loop", k::breakLoop);
      refused("first block", () -> k.jump(k.currentLabel()));
      Label entry = k.currentLabel();
      Label next = k.newLabel();
      refused(
          "different integer constants",
          () -> k.switchOn(I8.zero(), Map.of(-1L, next, 255L, next), next));
      k.jump(next);
      refused("the block has ended", k::laneIndex);
      k.bind(next);
      refused("already bound", () -> k.bind(next));
      Value phi = k.phi(I32);
      refused("must have type i32", () -> k.addIncoming(phi, TRUE, entry));
      refused("may not have run", () -> k.addIncoming(phi, phi, entry));
      k.addIncoming(phi, ONE, entry);
      refused("already has a value", () -> k.addIncoming(phi, ONE, entry));
      refused("not a phi", () -> k.addIncoming(k.laneIndex(), ONE, entry));
      refused("start of its block", () -> k.phi(I32));
      k.returnVoid();
      refused("does not branch", () -> k.addIncoming(phi, ONE, next));
    });
  }

  @Test
  void whatOnlyTheWholeShows() {
    refused("never bound", () -> inKernel((_, k) -> k.jump(k.newLabel())));
    refused("without returning i32", () -> inKernel((m, _) -> m.function("f", I32).body(_ -> {})));
    refused("never given a body", () -> inKernel((m, _) -> m.function("f", I32)));
    refused(
        "may not have run",
        () ->
            inKernel((_, k) -> {
              Label late = k.newLabel();
              Label first = k.newLabel();
              Label join = k.newLabel();
              k.branch(TRUE, first, late);
              k.bind(first);
              Value lane = k.laneIndex();
              k.bind(join);
              k.neg(lane);
              k.returnVoid();
              k.bind(late);
              k.jump(join);
            }));
  }

  @Test
  void namesAndLifetimes() {
    List<Executable> late = new ArrayList<>();
    inKernel((m, k) -> {
      refused("already in the module", () -> m.shared("k", I32));
      refused("reserved", () -> m.kernel("llvm.sin"));
      FunctionBuilder kernel = m.kernel("other").body(_ -> {});
      refused("already has a body", () -> kernel.body(_ -> {}));
      refused("from 1 to 1024", () -> kernel.blockSize(32, 32, 2));
      late.addAll(List.of(k::laneIndex, () -> m.kernel("late"), () -> kernel.maxThreads(1)));
    });
    late.forEach(call -> refused("no longer", call));
  }
}
