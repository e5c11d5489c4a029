package dev.heddle.lower.types;

import dev.heddle.analysis.Uses;
import dev.heddle.intrinsic.Intrinsics;
import dev.heddle.ir.Body;
import dev.heddle.ir.Condition;
import dev.heddle.ir.Op;
import dev.heddle.ir.Type;
import dev.heddle.rewrite.BitString;
import dev.heddle.rewrite.RegisterTypes;
import dev.heddle.rewrite.Values;
import dev.heddle.target.Feature;
import dev.heddle.target.Target;
import dev.heddle.util.IntList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Splits arrays, structs and vectors into scalars and the packed vectors that fill a register. */
public final class VectorSplitter extends Splitter {
  /** Copying more parts than this for each insertion would make a chain of them quadratic. */
  private static final int LARGEST_COPIED = 256;

  /**
   * The parts of a type.
   *
   * @param starts for an array or struct, the index of each element's first part, and the end
   */
  @SuppressWarnings("ArrayRecordComponent") // Never compared, and never changed.
  private record Shape(Type[] parts, int[] starts) {}

  private final Target target;
  private final RegisterTypes registers;
  private final Map<Type, Shape> shapes = new HashMap<>();
  private int @Nullable [] useCounts;

  public VectorSplitter(Body body, Target target) {
    super(body);
    this.target = target;
    registers = new RegisterTypes(target);
  }

  /** A packed vector is its own only part, so that the operations it lacks come here too. */
  @Override
  boolean isSplit(Type type) {
    return type.isVector() || type.isAggregate();
  }

  @Override
  Type[] partTypes(Type type) {
    return isSplit(type) ? shape(type).parts : new Type[] {type};
  }

  private Shape shape(Type type) {
    Shape shape = shapes.get(type);
    if (shape == null) {
      shape = type.isVector() ? vectorShape(type) : aggregateShape(type);
      shapes.put(type, shape);
    }
    return shape;
  }

  /** Full registers first, then any lanes that are left over as scalars. */
  private Shape vectorShape(Type type) {
    int packing = registers.lanesPerRegister(type.lane());
    int full = packing == 1 ? 0 : type.lanes() / packing;
    Type[] parts = new Type[type.lanes() - full * (packing - 1)];
    Arrays.fill(parts, type.lane());
    if (full > 0) {
      Arrays.fill(parts, 0, full, Type.vector(type.lane(), packing));
    }
    return new Shape(parts, new int[0]);
  }

  private Shape aggregateShape(Type type) {
    List<Type> parts = new ArrayList<>();
    int[] starts = new int[(int) type.count() + 1];
    for (int i = 0; i < type.count(); i++) {
      parts.addAll(Arrays.asList(partTypes(type.element(i))));
      starts[i + 1] = parts.size();
    }
    return new Shape(parts.toArray(new Type[0]), starts);
  }

  @Override
  boolean staysWhole(int instruction) {
    if (!body.is(instruction, Op.EXTRACT) || !isBoundary(body.operand(instruction, 0))) {
      return false;
    }
    return !isSplit(body.type(instruction)) || registers.isPacked(body.type(instruction));
  }

  @Override
  int[] takeApart(int value) {
    Type type = body.type(value);
    if (registers.isPacked(type)) {
      return new int[] {value};
    }
    if (body.is(value, Op.ZERO)) {
      Type[] types = partTypes(type);
      return Values.each(types.length, i -> body.zero(types[i]));
    }
    int[] elements = Values.each((int) type.count(), i -> b.extract(value, i));
    return type.isVector() ? pack(type, elements) : elements;
  }

  /** Only a packed vector or the tuple of a vector access is ever needed whole. */
  @Override
  int putTogether(Type type, int[] values) {
    if (registers.isPacked(type)) {
      return values[0];
    }
    return b.build(type, Values.each(type.lanes(), i -> lane(type, values, i)));
  }

  @Override
  int[] compute(int instruction) {
    return switch (body.op(instruction)) {
      case BUILD -> build(instruction);
      case EXTRACT -> extract(instruction);
      case INSERT -> insert(instruction);
      case BITCAST -> regroup(instruction);
      case EXTRACT_LANE -> new int[] {runTimeLanes().extract(lanes(instruction, 0), instruction)};
      case INSERT_LANE ->
          pack(body.type(instruction), runTimeLanes().insert(lanes(instruction, 0), instruction));
      case FCMP -> compare(instruction);
      default -> laneByLane(instruction);
    };
  }

  private RunTimeLanes runTimeLanes() {
    return new RunTimeLanes(b, target);
  }

  private int[] build(int instruction) {
    IntList parts = new IntList(body.operandCount(instruction));
    for (int i = 0; i < body.operandCount(instruction); i++) {
      for (int part : operand(instruction, i)) {
        parts.add(part);
      }
    }
    Type type = body.type(instruction);
    return type.isVector() ? pack(type, parts.toArray()) : parts.toArray();
  }

  private int[] extract(int instruction) {
    Type type = body.type(body.operand(instruction, 0));
    int[] whole = operand(instruction, 0);
    int index = (int) body.immediate(instruction);
    if (type.isVector()) {
      return new int[] {lane(type, whole, index)};
    }
    int[] starts = shape(type).starts;
    return Arrays.copyOfRange(whole, starts[index], starts[index + 1]);
  }

  private int[] insert(int instruction) {
    Type type = body.type(instruction);
    int[] result = partsToChange(body.operand(instruction, 0));
    int[] element = operand(instruction, 1);
    int index = (int) body.immediate(instruction);
    if (!type.isVector()) {
      System.arraycopy(element, 0, result, shape(type).starts[index], element.length);
      return result;
    }
    int at = partIndex(type, index);
    int old = result[at];
    Type part = body.type(old);
    int count = part.lanes();
    result[at] =
        part.isVector()
            ? b.build(
                part, Values.each(count, i -> i == index % count ? element[0] : b.extract(old, i)))
            : element[0];
    return result;
  }

  /** Only an insertion's parts are its own: those of a phi, for one, are read again later. */
  private int[] partsToChange(int value) {
    int[] parts = parts(value);
    if (parts.length <= LARGEST_COPIED || !body.is(value, Op.INSERT)) {
      return parts.clone();
    }
    if (useCounts == null) {
      useCounts = Uses.counts(body);
    }
    if (useCounts[value] > 1) {
      return parts.clone();
    }
    forget(value);
    return parts;
  }

  private int[] regroup(int cast) {
    BitString bits = new BitString(b);
    long end = 0;
    for (int part : operand(cast, 0)) {
      bits.add(end, part);
      end += body.type(part).bits();
    }
    Type[] types = partTypes(body.type(cast));
    int[] result = new int[types.length];
    long offset = 0;
    for (int i = 0; i < result.length; i++) {
      result[i] = bits.read(offset, types[i]);
      offset += types[i].bits();
    }
    return result;
  }

  /** One {@code setp} compares both halves of a register. */
  private int[] compare(int comparison) {
    Type type = body.type(body.operand(comparison, 0));
    Condition condition = body.condition(comparison);
    boolean isFixed = condition == Condition.FFALSE || condition == Condition.FTRUE;
    if (isFixed || type.lane().bits() != 16 || !registers.has(Op.FCMP, type.lane())) {
      return laneByLane(comparison);
    }
    String name = "llvm.nvvm.heddle.setp.".concat(condition.keyword());
    int[] result = new int[type.lanes()];
    for (int i = 0; i < result.length / 2; i++) {
      int[] operands = {operand(comparison, 0)[i], operand(comparison, 1)[i]};
      int both = Intrinsics.build(b, name, Type.struct(Type.I1, Type.I1), operands);
      result[2 * i] = b.extract(both, 0);
      result[2 * i + 1] = b.extract(both, 1);
    }
    if (result.length % 2 != 0) {
      result[result.length - 1] = onLane(comparison, result.length - 1);
    }
    return result;
  }

  /** Works on a whole register at a time where the target can. */
  private int[] laneByLane(int instruction) {
    Type[] types = partTypes(body.type(instruction));
    int count = body.operandCount(instruction);
    int[] result = new int[types.length];
    for (int i = 0; i < result.length; i++) {
      int part = i;
      int first = firstLane(body.type(instruction), i);
      Type type = types[i];
      if (!type.isVector()) {
        result[i] = onLane(instruction, first);
      } else if (worksOnRegister(instruction, type)) {
        result[i] = onRegister(instruction, Values.each(count, k -> operand(instruction, k)[part]));
      } else if (convertsPair(instruction)) {
        Type floats = Type.vector(Type.FLOAT, 2);
        int pair = b.build(floats, Values.each(2, k -> lane(instruction, 0, first + k)));
        result[i] = b.cast(Op.FPTRUNC, pair, type, body.flags(instruction));
      } else {
        result[i] = b.build(type, Values.each(type.lanes(), k -> onLane(instruction, first + k)));
      }
    }
    return result;
  }

  private boolean worksOnRegister(int instruction, Type type) {
    Op op = body.op(instruction);
    if (!op.isIntArithmetic() && !op.isFloatArithmetic()) {
      return false;
    }
    return isBitwise(op)
        || registers.has(op, type)
        || FloatOperations.expandsPacked(op, type, target);
  }

  private static boolean isBitwise(Op op) {
    return op == Op.AND || op == Op.OR || op == Op.XOR;
  }

  private boolean convertsPair(int instruction) {
    return body.is(instruction, Op.FPTRUNC)
        && body.type(body.operand(instruction, 0)).lane() == Type.FLOAT
        && target.has(Feature.PACKED_CONVERT);
  }

  private int onRegister(int instruction, int[] operands) {
    Type type = body.type(operands[0]);
    if (!isBitwise(body.op(instruction))) {
      return Values.copy(b, instruction, type, operands);
    }
    int left = b.reinterpret(operands[0], Type.I32);
    int right = b.reinterpret(operands[1], Type.I32);
    return b.reinterpret(b.binary(body.op(instruction), left, right), type);
  }

  private int onLane(int instruction, int index) {
    int[] operands = Values.each(body.operandCount(instruction), k -> lane(instruction, k, index));
    return Values.copy(b, instruction, body.type(instruction).lane(), operands);
  }

  private int[] lanes(int instruction, int operand) {
    int count = body.type(body.operand(instruction, operand)).lanes();
    return Values.each(count, i -> lane(instruction, operand, i));
  }

  private int lane(int instruction, int operand, int index) {
    return lane(
        body.type(body.operand(instruction, operand)), operand(instruction, operand), index);
  }

  private int lane(Type type, int[] parts, int index) {
    int part = parts[partIndex(type, index)];
    Type partType = body.type(part);
    return partType.isVector() ? b.extract(part, index % partType.lanes()) : part;
  }

  private int partIndex(Type vector, int lane) {
    int packing = registers.lanesPerRegister(vector.lane());
    int full = vector.lanes() / packing;
    return lane < full * packing ? lane / packing : lane - full * (packing - 1);
  }

  private int firstLane(Type vector, int part) {
    int packing = registers.lanesPerRegister(vector.lane());
    return part + Math.min(part, vector.lanes() / packing) * (packing - 1);
  }

  private int[] pack(Type vector, int[] lanes) {
    Type[] types = partTypes(vector);
    return Values.each(
        types.length,
        i -> {
          int first = firstLane(vector, i);
          return types[i].isVector()
              ? b.build(types[i], Arrays.copyOfRange(lanes, first, first + types[i].lanes()))
              : lanes[first];
        });
  }
}
