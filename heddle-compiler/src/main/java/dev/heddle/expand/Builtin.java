package dev.heddle.expand;

import static dev.heddle.ir.Body.NONE;

import dev.heddle.diag.CompileError;
import dev.heddle.ir.Body;
import dev.heddle.ir.Builder;
import dev.heddle.ir.Type;
import dev.heddle.rewrite.Floats;
import dev.heddle.rewrite.Values;
import java.util.Arrays;
import java.util.StringJoiner;
import java.util.function.ToIntFunction;

/** One call of a generic intrinsic, as its expansion sees it. */
final class Builtin {
  /** What a family of intrinsics answers for a name that is not one of its own. */
  static final int UNKNOWN = -1;

  final Builder b;
  final Type type;
  final int flags;
  final int alignment;
  private final String fullName;

  /** The first metadata string among the arguments, such as a predicate, or "". */
  private final String option;

  private final int[] arguments;

  Builtin(Builder b, int instruction) {
    Body body = b.body();
    this.b = b;
    type = body.type(instruction);
    flags = body.flags(instruction);
    alignment = body.alignment(instruction);
    String[] words = body.payload(instruction, String.class).split("!", -1);
    fullName = words[0];
    option = words.length > 1 ? words[1] : "";
    arguments = Values.operands(body, instruction);
  }

  private Builtin(Builtin original, Type type, int[] arguments) {
    b = original.b;
    flags = original.flags;
    alignment = original.alignment;
    fullName = original.fullName;
    option = original.option;
    this.type = type;
    this.arguments = arguments;
  }

  /** The same call with other arguments. */
  Builtin with(int... others) {
    return new Builtin(this, type, others);
  }

  String fullName() {
    return fullName;
  }

  String option() {
    return option;
  }

  int count() {
    return arguments.length;
  }

  int argument(int index) {
    if (index < 0 || index >= arguments.length) {
      throw mismatch();
    }
    return arguments[index];
  }

  Type typeOf(int index) {
    return b.body().type(argument(index));
  }

  /** An argument that {@link #expect} found to be a constant. */
  long constant(int index) {
    return b.body().immediate(argument(index));
  }

  /**
   * Checks the result and then each argument against one letter, and returns this call.
   *
   * <ul>
   *   <li>{@code I}, {@code F}, {@code V}: the one overloaded type, of integers, of floats, or any
   *       vector; {@code e}: its lane
   *   <li>{@code i}, {@code f}, {@code b}, {@code P}: integers, floats, i1 or pointers with as many
   *       lanes as that
   *   <li>{@code n}, {@code c}, {@code p}: a scalar integer, a constant one, a pointer
   *   <li>{@code v}: void; {@code *}: anything
   * </ul>
   */
  Builtin expect(String shape) {
    require(shape.length() == arguments.length + 1);
    int overloaded = 0;
    while (overloaded < arguments.length && "IFV".indexOf(shape.charAt(overloaded)) < 0) {
      overloaded++;
    }
    Type main = overloaded == 0 ? type : typeOf(overloaded - 1);
    for (int i = 0; i < shape.length(); i++) {
      int value = i == 0 ? NONE : arguments[i - 1];
      require(fits(shape.charAt(i), i == 0 ? type : b.body().type(value), value, main));
    }
    if (main.lane() == Type.FP128 && shape.indexOf('F') >= 0) {
      throw Floats.noFp128();
    }
    return this;
  }

  private boolean fits(char letter, Type actual, int value, Type main) {
    boolean sameLanes = actual.isVector() == main.isVector() && actual.lanes() == main.lanes();
    return switch (letter) {
      case 'I' -> actual == main && actual.lane().isInteger();
      case 'F' -> actual == main && actual.lane().isFloat();
      case 'V' -> actual == main && actual.isVector();
      case 'e' -> actual == main.lane();
      case 'i' -> sameLanes && actual.lane().isInteger();
      case 'f' -> sameLanes && actual.lane().isFloat();
      case 'b' -> sameLanes && actual.lane() == Type.I1;
      case 'P' -> sameLanes && actual.lane().isPointer();
      case 'n' -> actual.isInteger();
      case 'c' -> actual.isInteger() && b.body().isConstant(value);
      case 'p' -> actual.isPointer();
      case 'v' -> actual.isVoid();
      default -> true;
    };
  }

  void require(boolean holds) {
    if (!holds) {
      throw mismatch();
    }
  }

  /** The result of an intrinsic that gives several values. */
  int results(int... values) {
    Type[] types = new Type[values.length];
    Arrays.setAll(types, i -> b.body().type(values[i]));
    require(Type.struct(types).matches(type));
    return b.build(type, values);
  }

  /** Expands a call on vectors as one call on scalars for each lane. */
  int perLane(ToIntFunction<Builtin> expansion) {
    Type vector = typeOf(0);
    if (!vector.isVector()) {
      return expansion.applyAsInt(this);
    }
    boolean isPair = type.isAggregate() && type.count() == 2;
    Type scalar =
        isPair ? Type.struct(type.element(0).lane(), type.element(1).lane()) : type.lane();
    int[] results =
        Values.each(
            vector.lanes(),
            lane -> {
              int[] scalars = Values.each(count(), i -> Values.lane(b, arguments[i], lane));
              return expansion.applyAsInt(new Builtin(this, scalar, scalars));
            });
    if (!isPair) {
      return b.build(type, results);
    }
    int[] fields =
        Values.each(
            2,
            i ->
                Values.ofLanes(
                    b, vector.withLane(scalar.element(i)), lane -> b.extract(results[lane], i)));
    return results(fields);
  }

  private CompileError mismatch() {
    StringJoiner types = new StringJoiner(", ", "(", ")");
    for (int i = 0; i < Math.min(arguments.length, 8); i++) {
      types.add(b.body().type(arguments[i]).toString());
    }
    return new CompileError("@" + fullName + " cannot take " + types + " and give " + type);
  }
}
