package dev.heddle.read.text;

import static dev.heddle.ir.Body.NONE;

import dev.heddle.diag.CompileError;
import dev.heddle.frontend.BodyBuilder;
import dev.heddle.frontend.Types;
import dev.heddle.ir.Body;
import dev.heddle.ir.Type;

/** Parses the operands of one function's instructions, and keeps the names of its locals. */
final class OperandParser {
  private final Lexer in;
  private final TypeParser types;
  private final ConstantParser constants;
  private final BodyBuilder builder;
  private final Body body;

  /** Values and blocks share one set of names, whose indices are their slots and labels. */
  private final NameIndex names;

  private int nextNumber;

  OperandParser(TextModule module, BodyBuilder builder, int expectedNames, int textBytes) {
    in = module.in;
    types = module.types;
    constants = module.constants;
    this.builder = builder;
    body = builder.body();
    names = new NameIndex(expectedNames, textBytes);
  }

  /** A type and a value. */
  int typed() {
    return value(types.type());
  }

  /** A comma, a type and a value. */
  int nextTyped() {
    in.expect(',');
    return typed();
  }

  int value(Type type) {
    if (in.kind == Token.LOCAL) {
      return local(type);
    }
    if (type.bits() <= 64 && Literals.isNumber(in, type)) {
      int number = body.constant(type, Literals.bits(in, type));
      in.next();
      return number;
    }
    return builder.constant(constants.constant(type));
  }

  /** The keyword {@code label} and a block. */
  int target() {
    in.expect("label");
    return label();
  }

  int label() {
    if (in.kind != Token.LOCAL) {
      throw in.expected("the name of a block");
    }
    if (builder.valueIn(names.intern(in)) != NONE) {
      throw in.error(in.spelling() + " is a value, not a block");
    }
    return slot();
  }

  /** Steps over a local's name, and returns its slot. */
  int slot() {
    int slot = names.intern(in);
    in.next();
    return slot;
  }

  /** The slot of the name at which a value or block is defined. */
  int definedName() {
    if (in.number != Scanner.NAMED) {
      nextNumber = (int) in.number + 1;
    }
    return names.intern(in);
  }

  /** The slot of a value or block that is defined without a name. */
  int unnamed() {
    return names.intern(nextNumber++, in.start);
  }

  void define(int slot, int value) {
    if (builder.isDefined(slot) || builder.hasBlock(slot)) {
      throw new CompileError(spelling(slot) + " is defined twice");
    }
    int placeholder = builder.valueIn(slot);

    if (!builder.define(slot, value)) {
      throw Types.mismatch(spelling(slot), body.type(value), body.type(placeholder))
          .at(body.position(placeholder), null);
    }
  }

  void beginBlock(int label) {
    if (builder.valueIn(label) != NONE || !builder.beginBlock(label)) {
      throw new CompileError(spelling(label) + " is defined twice");
    }
  }

  /** Refuses the first name that was used and never defined. */
  void checkAllDefined() {
    for (int slot = 0; slot < names.size(); slot++) {
      if (!builder.isDefined(slot) && !builder.hasBlock(slot)) {
        throw new CompileError(
            in.position(names.firstMention(slot)), spelling(slot) + " is not defined");
      }
    }
  }

  private int local(Type type) {
    int slot = names.intern(in);
    int value = builder.valueIn(slot);
    if (value == NONE) {
      if (builder.hasBlock(slot)) {
        throw in.error(in.spelling() + " is a block, not a value");
      }
      value = builder.promise(slot, type);
    } else if (!body.type(value).matches(type)) {
      throw Types.mismatch(in.spelling(), body.type(value), type).at(in.position(), null);
    }
    in.next();
    return value;
  }

  private String spelling(int slot) {
    return "%" + names.spelling(slot);
  }
}
