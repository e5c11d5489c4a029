package dev.heddle.builder;

import dev.heddle.ir.Access;
import dev.heddle.ir.AtomicOp;
import dev.heddle.ir.Flag;
import dev.heddle.ir.Op;
import dev.heddle.ir.Type;
import dev.heddle.target.AddressSpace;
import dev.heddle.util.IntList;

/** The part of a {@link CodeBuilder} that makes variables, and reads and writes memory. */
public abstract sealed class MemoryBuilder extends LiteralBuilder permits CallBuilder {
  MemoryBuilder(OpenBody code) {
    super(code);
  }

  /** Returns a new mutable variable that holds a value. The optimiser keeps it in registers. */
  public final Ref variable(Value initial) {
    Ref variable = local(initial.type());
    store(variable, initial);
    return variable;
  }

  /**
   * Returns a new variable, array or struct of this thread, with undefined contents. It lives until
   * the function returns, and is valid in all of the function.
   */
  public final Ref local(DataType type) {
    return Ref.of(
        type, code.emit(() -> code.ir.alloca(Type.PTR, type.sized().size(), type.alignment())));
  }

  /**
   * Returns C's {@code pointer[index]}. The index is a signed integer, and must stay within the
   * object that the pointer points into.
   */
  public final Ref element(DataType type, Value pointer, Value index) {
    return step(Ref.of(type, pointer), type.ir, index, false);
  }

  /** Returns C's {@code pointer[index]}, for a fixed index. */
  public final Ref element(DataType type, Value pointer, long index) {
    return element(type, pointer, DataType.I64.constant(index));
  }

  /** Returns the element of an array at a fixed index. */
  public final Ref element(Ref array, long index) {
    return element(array, DataType.I64.constant(index));
  }

  /** Returns the element of an array at a signed index, which must be within the array. */
  public final Ref element(Ref array, Value index) {
    if (array.type.kind() != Type.Kind.ARRAY) {
      throw code.error("only an array has elements, not " + array.type);
    }
    return step(array, array.type.element(0), index, array.type.count() > 0);
  }

  /** Returns a field of a struct. */
  public final Ref field(Ref struct, int index) {
    if (struct.type.kind() != Type.Kind.STRUCT) {
      throw code.error("only a struct has fields, not " + struct.type);
    }
    long offset = struct.type().offset(index);
    Value address = code.emit(() -> code.ir.pointerAt(code.use(struct.address()), offset));
    return struct.part(struct.type.element(index), address, offset);
  }

  /** Returns the contents of memory. */
  public final Value load(Ref source) {
    return load(source, source.access());
  }

  /** Returns the contents of memory, read atomically. */
  public final Value load(Ref source, MemoryOrder order, MemoryScope scope) {
    return load(source, source.access(order, scope));
  }

  private Value load(Ref source, long access) {
    return code.emit(() -> code.ir.load(source.type, code.use(source.address()), access));
  }

  /** Writes a value of the memory's type. */
  public final void store(Ref target, Value value) {
    store(target, value, target.access());
  }

  /** Writes a number, as the type that the memory has. */
  public final void store(Ref target, long number) {
    store(target, literal(target.type(), number));
  }

  /** Writes a number, as the float type that the memory has. */
  public final void store(Ref target, double number) {
    store(target, literal(target.type(), number));
  }

  /** Writes a value of the memory's type atomically. */
  public final void store(Ref target, Value value, MemoryOrder order, MemoryScope scope) {
    store(target, value, target.access(order, scope));
  }

  private void store(Ref target, Value value, long access) {
    code.emit(() -> code.ir.store(written(target), contents(target, value), access));
  }

  /** Copies memory to other memory of the same type, however large it is. */
  public final void copy(Ref target, Ref source) {
    if (!source.type.matches(target.type)) {
      throw code.error("cannot copy " + source + " to " + target);
    }
    long access =
        Access.copy(target.alignment, source.alignment) | target.volatility() | source.volatility();
    code.emit(() -> {
      int to = written(target);
      int from = code.use(source.address());
      int size = code.ir.i64(target.type.size());
      return code.ir.instruction(Op.MEMCPY, Type.VOID, 0, access, null, to, from, size);
    });
  }

  /** Updates memory atomically, and returns what it held before. */
  public final Value atomic(
      Update update, Ref target, Value operand, MemoryOrder order, MemoryScope scope) {
    AtomicOp operation = operand.isFloat() ? update.onFloats : update.onIntegers;
    long access = Access.withOperation(target.access(order, scope), operation);
    return code.emit(
        () -> code.ir.atomicUpdate(written(target), contents(target, operand), access));
  }

  /**
   * Atomically replaces an integer or pointer if it is the expected one, and returns what the
   * memory held before. It never fails spuriously. A failure releases nothing, and otherwise has
   * the order of a success.
   */
  public final Value compareAndExchange(
      Ref target, Value expected, Value replacement, MemoryOrder order, MemoryScope scope) {
    long access =
        Access.withFailureOrdering(target.access(order, scope), order.withoutRelease().ir);
    return code.emit(() -> {
      int address = written(target);
      int old = contents(target, expected);
      int outcome = code.ir.compareExchange(address, old, contents(target, replacement), access);
      return code.ir.extract(outcome, 0);
    });
  }

  /** Orders this thread's accesses as other threads see them. It cannot be relaxed. */
  public final void fence(MemoryOrder order, MemoryScope scope) {
    long access = Access.withOrdering(0, order.ir, scope.ir);
    code.emit(() -> code.ir.instruction(Op.FENCE, Type.VOID, 0, access, null));
  }

  /** The element at an index from a start. A constant index must be below a known length. */
  private Ref step(Ref start, Type element, Value index, boolean hasLength) {
    if (!index.type.isInteger() || index.type == Type.I1) {
      throw code.error("an index must be an integer wider than i1, not " + index.type);
    }
    Value address =
        code.emit(() -> {
          IntList operands = new IntList(2);
          operands.add(code.use(start.address()));
          operands.add(code.use(index));
          if (hasLength && code.body.isConstant(operands.last())) {
            DataType.checkedIndex(start.type, code.body.signed(operands.last()));
          }
          return code.ir.elementAddress(element, operands, Flag.INBOUNDS);
        });
    return start.part(element, address, element.size());
  }

  private int written(Ref target) {
    if (target.address().type.space() == AddressSpace.CONSTANT) {
      throw code.error("constant memory cannot be written");
    }
    return code.use(target.address());
  }

  private int contents(Ref target, Value value) {
    code.requireType("a value for this memory", value, target.type);
    return code.use(value);
  }
}
