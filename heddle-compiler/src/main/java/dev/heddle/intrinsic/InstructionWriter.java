package dev.heddle.intrinsic;

import dev.heddle.target.Requirement;

/**
 * Receives the PTX of one intrinsic call, piece by piece. The emitter implements it, since it knows
 * the registers.
 *
 * <p>An {@code operand} is an index among the call's operands. Any move that gives an operand its
 * {@link Form} must come before the first line.
 */
public interface InstructionWriter {
  /** How an operand may be spelled at the place where it stands. */
  enum Form {
    /** A register, or a number if the operand is an integer or floating-point constant. */
    VALUE,
    /** A register. */
    REGISTER,
    /**
     * What stands between the brackets of an address: a register or a variable, perhaps plus an
     * offset.
     */
    ADDRESS,
    /**
     * The name of a texture, surface or sampler if the operand is known to be one, or else a
     * register.
     */
    HANDLE
  }

  /** Whether the module is OpenCL's, whose textures and samplers are independent of each other. */
  boolean isOpenCl();

  /**
   * Notes that the PTX needs something that the target allows, so that the module's version can be
   * raised.
   */
  void require(Requirement requirement);

  /** Notes that an intrinsic's PTX is illegal from a version on, to which the module may rise. */
  void removedAt(int version, String intrinsic);

  /** Continues the line with literal text, which includes any semicolon. */
  void text(String text);

  /** Continues the line with an operand. */
  void operand(int operand, Form form);

  /**
   * Continues the line with the register of the result, or of one field if the result is a struct.
   */
  void result(int field);

  /** Ends the line. */
  void endLine();
}
