package dev.heddle.emit.code;

import static dev.heddle.ir.Body.NONE;

import dev.heddle.diag.CompileError;
import dev.heddle.emit.ptx.Suffix;
import dev.heddle.ir.Access;
import dev.heddle.ir.AtomicOp;
import dev.heddle.ir.Body;
import dev.heddle.ir.Flag;
import dev.heddle.ir.Op;
import dev.heddle.ir.Type;
import dev.heddle.target.AddressSpace;
import dev.heddle.target.Feature;
import dev.heddle.target.Ordering;
import dev.heddle.target.Scope;

/** Prints loads, stores, atomics and fences. Lowering has already applied the memory model. */
final class MemoryPrinter {
  private final Body body;
  private final Code code;

  MemoryPrinter(Code code) {
    this.body = code.body;
    this.code = code;
  }

  /** The modifiers for the shape of data in memory, such as {@code .v4.b32}. */
  static Code shape(Code code, int access, Type type) {
    String narrower = code.selection.memory().narrowType(access);
    if (narrower != null) {
      return code.mod(narrower);
    }
    if (code.variables.isSplit(type)) {
      code.mod(".v").text.decimal(type.lanes());
      return code.mod(Suffix.bits(type.lane()));
    }
    return code.mod(Suffix.bits(type));
  }

  void load(int load) {
    int usedBytes = Access.usedBytes(body.immediate(load));
    if (usedBytes != 0) {
      code.streamer.usedBytes(usedBytes);
    }
    AddressSpace space = begin("ld", load);
    if (body.hasAll(load, Flag.INVARIANT)
        && space == AddressSpace.GLOBAL
        && Access.isPlain(body.immediate(load))
        && code.module.target().has(Feature.NON_COHERENT_LOAD)) {
      code.mod(".nc");
    }
    shape(code, load, body.type(load)).data(load);
    address(load, space).end();
  }

  void store(int store) {
    int value = body.operand(store, 1);
    if (body.is(value, Op.UNDEF) && Access.isPlain(body.immediate(store))) {
      return;
    }
    AddressSpace space = begin("st", store);
    if (space == AddressSpace.CONSTANT || space == AddressSpace.PARAM) {
      throw new CompileError("a store cannot write read-only address space " + space.number());
    }
    shape(code, store, body.type(value));
    address(store, space).data(value).end();
  }

  void atomic(int atomic) {
    Type type = body.type(body.operand(atomic, 1));
    AddressSpace space = begin("atom", atomic);
    AtomicOp operation = Access.operation(body.immediate(atomic));
    if (body.is(atomic, Op.CMPXCHG)) {
      code.mod(".cas").mod(Suffix.bits(type));
    } else {
      operation(operation, type);
    }
    code.register(code.registers.field(atomic, 0));
    address(atomic, space);
    for (int i = 1; i < body.operandCount(atomic); i++) {
      code.use(body.operand(atomic, i));
    }
    code.end();
  }

  void fence(int fence) {
    Ordering ordering = Access.ordering(body.immediate(fence));
    Scope scope = Access.scope(body.immediate(fence));
    if (scope == Scope.THREAD) {
      return;
    }
    if (ordering == Ordering.UNORDERED) {
      code.op("membar").mod(scope == Scope.DEVICE ? ".gl" : scope(scope)).end();
    } else {
      code.op("fence").mod(ordering(ordering)).mod(scope(scope)).end();
    }
  }

  /** Prints an access up to its state space, and returns that. */
  private AddressSpace begin(String name, int instruction) {
    long access = body.immediate(instruction);
    AddressSpace space = space(instruction);
    boolean atom = !body.is(instruction, Op.LOAD) && !body.is(instruction, Op.STORE);
    code.op(name);
    if (!Access.isPlain(access) && isShareable(space)) {
      Ordering ordering = Access.ordering(access);
      boolean ordered = ordering.isAtomic() && ordering != Ordering.UNORDERED;
      if (!atom && Access.isVolatile(access)) {
        code.mod(ordered ? ".mmio" : ".volatile");
      }
      if (atom || ordered) {
        code.mod(ordering(ordering)).mod(scope(Access.scope(access)));
        requireWide(instruction, Access.scope(access));
      }
    }
    code.mod(code.space(space));
    if ((access & Access.STREAMING) != 0
        && (space == AddressSpace.GLOBAL || space == AddressSpace.GENERIC)) {
      code.mod(".cs");
    }
    return space;
  }

  private void requireWide(int access, Scope scope) {
    Type type = body.type(body.is(access, Op.LOAD) ? access : body.operand(access, 1));
    if (type == Type.I128) {
      Feature feature = scope == Scope.SYSTEM ? Feature.ATOM_B128_SYSTEM : Feature.ATOM_B128;
      code.needs.feature(feature, "a 128-bit atomic");
    }
  }

  /** An access to a symbol goes to the symbol's own space, if that space allows it. */
  private AddressSpace space(int access) {
    int pointer = body.operand(access, 0);
    int symbol = code.symbols.of(pointer);
    AddressSpace stated = body.type(pointer).space();
    if (symbol == NONE || stated != AddressSpace.GENERIC) {
      return stated;
    }
    AddressSpace home = code.symbols.home(symbol);
    boolean allowed =
        body.is(access, Op.LOAD)
            || isShareable(home)
            || (body.is(access, Op.STORE) && home == AddressSpace.LOCAL);
    return allowed ? home : stated;
  }

  /** Whether another thread can write there. Elsewhere PTX has no volatile or atomic access. */
  private static boolean isShareable(AddressSpace space) {
    return space == AddressSpace.GENERIC || space == AddressSpace.GLOBAL || space.isShared();
  }

  private Code address(int access, AddressSpace space) {
    code.open('[').putAddress(body.operand(access, 0), space);
    return code.offset(code.selection.memory().offset(access)).close(']');
  }

  private void operation(AtomicOp operation, Type type) {
    switch (operation) {
      case XCHG -> code.mod(".exch").mod(Suffix.bits(type));
      case AND -> code.mod(".and").mod(Suffix.bits(type));
      case OR -> code.mod(".or").mod(Suffix.bits(type));
      case XOR -> code.mod(".xor").mod(Suffix.bits(type));
      case ADD -> code.mod(".add").mod(Suffix.number(type, false));
      case MIN, UMIN -> code.mod(".min").mod(Suffix.number(type, operation == AtomicOp.MIN));
      case MAX, UMAX -> code.mod(".max").mod(Suffix.number(type, operation == AtomicOp.MAX));
      case UINC_WRAP -> code.mod(".inc.u32");
      case UDEC_WRAP -> code.mod(".dec.u32");
      case FADD -> code.mod(type.bits() == 16 ? ".add.noftz" : ".add").mod(Suffix.floating(type));
      default -> throw new IllegalStateException("lowering left atomicrmw " + operation.keyword());
    }
  }

  private static String ordering(Ordering ordering) {
    return switch (ordering) {
      case NOT_ATOMIC, UNORDERED -> "";
      case MONOTONIC -> ".relaxed";
      case ACQUIRE -> ".acquire";
      case RELEASE -> ".release";
      case ACQ_REL -> ".acq_rel";
      case SEQ_CST -> ".sc";
    };
  }

  private static String scope(Scope scope) {
    return switch (scope) {
      case THREAD -> "";
      case BLOCK -> ".cta";
      case CLUSTER -> ".cluster";
      case DEVICE -> ".gpu";
      case SYSTEM -> ".sys";
    };
  }
}
