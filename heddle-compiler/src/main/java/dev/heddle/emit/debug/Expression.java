package dev.heddle.emit.debug;

import dev.heddle.ir.Metadata;
import org.jspecify.annotations.Nullable;

/** A {@code DIExpression}, taken apart into a computation and what its last operations say. */
final class Expression {
  static final long WHOLE = Long.MAX_VALUE;

  private final @Nullable Metadata node;

  /** The items before this index are the computation. */
  private int end;

  private int lastOperation = -1;
  private boolean understood = true;
  private boolean isValue;
  private long firstBit;
  private long endBit = WHOLE;

  Expression(@Nullable Metadata node) {
    this.node = node;
    int size = node == null ? 0 : node.size();
    for (int i = 0; i < size; i += 1 + operandCount(item(i))) {
      long operation = item(i);
      if (operation == Operation.FRAGMENT) {
        firstBit = item(i + 1);
        endBit = firstBit + item(i + 2);
      } else if (operation == Operation.STACK_VALUE) {
        isValue = true;
      } else if (namesAddressClass(i)) {
        // The symbol or the pointer's type tells the same, and stays right when passes move it.
        i += 3;
      } else {
        boolean fits = operation == Operation.CONVERT && item(i + 1) <= Long.SIZE;
        understood &= i == end && (fits || isSupported(operation));
        lastOperation = i;
        end = i + 1 + operandCount(operation);
      }
    }
    if (firstBit < 0 || endBit <= firstBit) {
      understood = false;
      firstBit = 0;
      endBit = WHOLE;
    }
  }

  /** False if it needs something that DWARF 2 or a GPU debugger lacks. */
  boolean isUnderstood() {
    return understood && firstBit % 8 == 0 && (endBit == WHOLE || endBit % 8 == 0);
  }

  boolean computes() {
    return end > 0;
  }

  /** Whether the result is the variable's value, which then lies nowhere. */
  boolean isValue() {
    return isValue;
  }

  /** Whether it ends by reading memory, so that the variable lies there. */
  boolean endsInMemory() {
    return !isValue && lastOperation >= 0 && item(lastOperation) == Operation.DEREF;
  }

  /** The number that it gives without any input, or null. */
  @Nullable Long constant() {
    boolean pushes = item(0) == Operation.UNSIGNED || item(0) == Operation.SIGNED;
    return isValue && end == 2 && pushes ? item(1) : null;
  }

  long firstBit() {
    return firstBit;
  }

  long endBit() {
    return endBit;
  }

  /**
   * Appends the computation, with or without its last operation, for an input that points into
   * memory of an address class. Returns the class that the result points into.
   */
  int appendTo(Data code, boolean withLast, int inputClass) {
    int addressClass = inputClass;
    for (int i = 0; i < (withLast ? end : lastOperation); i += 1 + operandCount(item(i))) {
      int operation = (int) item(i);
      if (operation == Operation.DEREF && addressClass != Location.GENERIC) {
        code.u8(Operation.UNSIGNED).unsigned(addressClass).u8(Operation.SWAP);
        code.u8(Operation.DEREF_IN_SPACE);
        addressClass = Location.GENERIC;
      } else if (operation == Operation.CONVERT) {
        narrow(code, item(i + 1), Nodes.isSignedEncoding(item(i + 2)));
      } else if (operation == Operation.SIGNED) {
        // ptxas would read the operand of DW_OP_consts as operations.
        code.u8(Operation.UNSIGNED).unsigned(item(i + 1));
      } else if (operandCount(operation) == 1) {
        code.u8(operation).unsigned(item(i + 1));
      } else {
        code.u8(operation);
      }
    }
    return addressClass;
  }

  /** Appends code that keeps the low bits of the result, and extends them. */
  static void narrow(Data code, long bits, boolean signed) {
    if (bits > 0 && bits < Long.SIZE) {
      code.u8(Operation.UNSIGNED).unsigned(Long.SIZE - bits).u8(Operation.SHIFT_LEFT);
      code.u8(Operation.UNSIGNED).unsigned(Long.SIZE - bits);
      code.u8(signed ? Operation.SHIFT_RIGHT_SIGNED : Operation.SHIFT_RIGHT);
    }
  }

  private boolean namesAddressClass(int i) {
    return item(i) == Operation.UNSIGNED
        && item(i + 2) == Operation.SWAP
        && item(i + 3) == Operation.DEREF_IN_SPACE;
  }

  private long item(int index) {
    return node == null ? 0 : node.number(index);
  }

  private static boolean isSupported(long operation) {
    return operation == Operation.DEREF
        || operation == Operation.UNSIGNED
        || operation == Operation.SIGNED
        || operation == Operation.PLUS_CONSTANT
        || operation == Operation.OBJECT_ADDRESS
        || Operation.isArithmetic(operation);
  }

  private static int operandCount(long operation) {
    if (operation == Operation.FRAGMENT || operation == Operation.CONVERT) {
      return 2;
    }
    return operation == Operation.UNSIGNED
            || operation == Operation.SIGNED
            || operation == Operation.PLUS_CONSTANT
        ? 1
        : 0;
  }
}
