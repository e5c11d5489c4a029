package dev.heddle.builder;

import dev.heddle.ir.Signature;
import dev.heddle.ir.Type;
import java.util.ArrayList;
import java.util.List;

/** Builds a call of the driver's {@code vprintf}, which takes its arguments in a struct. */
final class Printf {
  private static final Signature VPRINTF = Signature.of(Type.I32, Type.PTR, Type.PTR);
  private static final String MODIFIERS = "#0- +.123456789*hl";

  /** What a format asks of one argument. */
  private record Slot(String conversion, DataType type, boolean unsigned) {
    boolean takes(Type actual) {
      boolean widthFits = !actual.isInteger() || (actual.bits() + 31) / 32 == type.ir.bits() / 32;
      return actual.kind() == type.ir.kind() && widthFits;
    }
  }

  private Printf() {}

  static void build(CallBuilder k, String format, Value[] arguments) {
    OpenBody code = k.code;
    List<Slot> slots = slots(code, format);
    if (slots.size() != arguments.length) {
      throw code.error("the format takes " + slots.size() + " arguments, not " + arguments.length);
    }
    DataType[] fields = new DataType[arguments.length];
    for (int i = 0; i < fields.length; i++) {
      Slot slot = slots.get(i);
      if (!slot.takes(arguments[i].type)) {
        throw code.error(slot.conversion + " prints " + slot.type + ", not " + arguments[i].type);
      }
      fields[i] = slot.type;
    }
    Value buffer = DataType.PTR.zero();
    if (fields.length > 0) {
      Ref struct = k.local(DataType.struct(fields));
      for (int i = 0; i < fields.length; i++) {
        Value widened =
            slots.get(i).unsigned
                ? k.convertUnsigned(arguments[i], fields[i])
                : k.convert(arguments[i], fields[i]);
        k.store(k.field(struct, i), widened);
      }
      buffer = struct.address();
    }
    Value text = k.convert(code.module.string(format), DataType.PTR);
    k.call(code.module.declare("vprintf", VPRINTF), text, buffer);
  }

  private static List<Slot> slots(OpenBody code, String format) {
    List<Slot> slots = new ArrayList<>();
    for (int start = format.indexOf('%'), at; start >= 0; start = format.indexOf('%', at + 1)) {
      for (at = start + 1; at < format.length() && isModifier(format.charAt(at)); at++) {
        if (format.charAt(at) == '*') {
          slots.add(new Slot("*", DataType.I32, false));
        }
      }
      String conversion = format.substring(start, Math.min(at + 1, format.length()));
      char letter = at < format.length() ? format.charAt(at) : ' ';
      DataType integer = conversion.indexOf('l') >= 0 ? DataType.I64 : DataType.I32;
      switch (letter) {
        case '%' -> {}
        case 'd', 'i' -> slots.add(new Slot(conversion, integer, false));
        case 'u', 'x', 'X', 'o', 'c' -> slots.add(new Slot(conversion, integer, true));
        case 'f', 'F', 'e', 'E', 'g', 'G', 'a', 'A' ->
            slots.add(new Slot(conversion, DataType.F64, false));
        case 's', 'p' -> slots.add(new Slot(conversion, DataType.PTR, false));
        default -> throw code.error("printf has no conversion " + conversion);
      }
    }
    return slots;
  }

  private static boolean isModifier(char c) {
    return MODIFIERS.indexOf(c) >= 0;
  }
}
