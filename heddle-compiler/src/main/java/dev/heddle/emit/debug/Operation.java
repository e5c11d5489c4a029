package dev.heddle.emit.debug;

/** DWARF's {@code DW_OP} numbers, and two that LLVM adds. */
final class Operation {
  static final int ADDRESS = 0x03;
  static final int DEREF = 0x06;
  static final int UNSIGNED = 0x10;
  static final int SIGNED = 0x11;
  static final int DUP = 0x12;
  static final int OVER = 0x14;
  static final int SWAP = 0x16;
  static final int DEREF_IN_SPACE = 0x18;
  static final int ABS = 0x19;
  static final int MINUS = 0x1c;
  static final int PLUS = 0x22;
  static final int PLUS_CONSTANT = 0x23;
  static final int SHIFT_LEFT = 0x24;
  static final int SHIFT_RIGHT = 0x25;
  static final int SHIFT_RIGHT_SIGNED = 0x26;
  static final int BRANCH = 0x28;
  static final int NOT_EQUAL = 0x2e;
  static final int ZERO = 0x30;
  static final int REGISTER = 0x90;
  static final int REGISTER_PLUS = 0x92;
  static final int PIECE = 0x93;
  static final int OBJECT_ADDRESS = 0x97;
  static final int FRAME_ADDRESS = 0x9c;
  static final int STACK_VALUE = 0x9f;
  static final int FRAGMENT = 0x1000;
  static final int CONVERT = 0x1001;

  private Operation() {}

  /** Whether an operation only computes with what is on the stack. */
  static boolean isArithmetic(long operation) {
    boolean inRange = operation >= ABS && operation <= NOT_EQUAL;
    return (inRange && operation != PLUS_CONSTANT && operation != BRANCH)
        || operation == DUP
        || operation == OVER
        || operation == SWAP
        || operation == ZERO;
  }
}
