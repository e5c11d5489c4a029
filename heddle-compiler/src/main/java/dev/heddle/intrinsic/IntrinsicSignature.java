package dev.heddle.intrinsic;

import dev.heddle.ir.Body;
import dev.heddle.ir.Builder;
import dev.heddle.ir.Intrinsic;
import dev.heddle.ir.Type;
import dev.heddle.util.IntList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;

/**
 * The results and parameters of an intrinsic, such as {@code f32*4(p0, i32*2)}. A template refers
 * to parameters by group: there, group 1 is both integers.
 */
final class IntrinsicSignature {
  /** The answers of {@link #misfit} other than an argument's index, from the worst fit on. */
  static final int WRONG_COUNT = -1;

  static final int WRONG_RESULT = Integer.MAX_VALUE - 1;
  static final int FITS = Integer.MAX_VALUE;

  final List<IntrinsicOperand> results = new ArrayList<>();
  final List<IntrinsicOperand> parameters = new ArrayList<>();

  /** The slot of each operand of the instruction, where arguments are split into pieces. */
  final List<IntrinsicOperand> operands = new ArrayList<>();

  private final IntList groupStarts = new IntList();

  IntrinsicSignature(String text) {
    int open = text.indexOf('(');
    if (!text.startsWith("void")) {
      for (String group : TableText.words(text.substring(0, open), ",")) {
        results.addAll(slots(group));
      }
    }
    for (String group : TableText.words(text.substring(open + 1, text.length() - 1), ",")) {
      groupStarts.add(operands.size());
      for (IntrinsicOperand slot : slots(group)) {
        parameters.add(slot);
        operands.addAll(Collections.nCopies(slot.pieces(), slot));
      }
    }
    groupStarts.add(operands.size());
  }

  /** The first operand of a group, which is also one past the last of the group before it. */
  int groupStart(int group) {
    return groupStarts.get(group);
  }

  /** How many registers the instruction's result has. */
  int resultCount() {
    return results.size() == 1 ? results.getFirst().pieces() : results.size();
  }

  /** How far a call fits: the index of the first argument that does not, or a constant above. */
  int misfit(Body body, Type result, int[] arguments) {
    int missing = parameters.size() - arguments.length;
    if (missing != 0 && !(missing == 1 && parameters.getLast().optional)) {
      return WRONG_COUNT;
    }
    for (int i = 0; i < arguments.length; i++) {
      if (!parameters.get(i).takes(body, arguments[i])) {
        return i;
      }
    }
    return gives(result) ? FITS : WRONG_RESULT;
  }

  /** What a call needs at the place that {@link #misfit} gave, for an error message. */
  String expectation(int misfit) {
    if (misfit == WRONG_COUNT) {
      return parameters.size() + (parameters.size() == 1 ? " argument" : " arguments");
    }
    if (misfit != WRONG_RESULT) {
      return parameters.get(misfit).toString();
    }
    List<String> fields = results.stream().map(IntrinsicOperand::toString).toList();
    return fields.size() > 1
        ? "{ " + String.join(", ", fields) + " }"
        : fields.isEmpty() ? "void" : fields.getFirst();
  }

  /** Builds the instruction for a call that fits, and returns a value of the call's type. */
  int build(Builder builder, Intrinsic intrinsic, Type result, int[] arguments) {
    IntList pieces = new IntList(operands.size() + 1);
    for (int i = 0; i < arguments.length; i++) {
      parameters.get(i).split(builder, arguments[i], pieces);
    }
    if (results.size() != 1) {
      return builder.intrinsic(intrinsic, result, pieces.toArray());
    }
    Type piece = results.getFirst().pieceType(result);
    if (resultCount() == 1) {
      return IntrinsicOperand.convert(
          builder, builder.intrinsic(intrinsic, piece, pieces.toArray()), result);
    }
    int call = builder.intrinsic(intrinsic, structOf(piece, resultCount()), pieces.toArray());
    return builder.build(result, fields(builder, call));
  }

  static Type structOf(Type field, int count) {
    Type[] fields = new Type[count];
    Arrays.fill(fields, field);
    return Type.struct(fields);
  }

  /** Extracts each field of a struct. */
  static int[] fields(Builder builder, int struct) {
    int[] fields = new int[(int) builder.body().type(struct).count()];
    for (int i = 0; i < fields.length; i++) {
      fields[i] = builder.extract(struct, i);
    }
    return fields;
  }

  private boolean gives(Type result) {
    if (results.size() <= 1) {
      return results.isEmpty() ? result.isVoid() : results.getFirst().takes(result);
    }
    if (result.kind() != Type.Kind.STRUCT || result.count() != results.size()) {
      return false;
    }
    for (int i = 0; i < results.size(); i++) {
      if (result.element(i) != results.get(i).type) {
        return false;
      }
    }
    return true;
  }

  private static List<IntrinsicOperand> slots(String group) {
    int star = group.indexOf('*');
    return star < 0
        ? List.of(new IntrinsicOperand(group))
        : Collections.nCopies(
            Integer.parseInt(group.substring(star + 1)),
            new IntrinsicOperand(group.substring(0, star)));
  }
}
