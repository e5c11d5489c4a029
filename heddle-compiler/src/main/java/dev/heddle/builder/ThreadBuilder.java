package dev.heddle.builder;

import static dev.heddle.builder.DataType.I32;

import dev.heddle.ir.Type;

/**
 * The part of a {@link CodeBuilder} that tells threads apart and has them work together. Indices
 * and sizes are {@link DataType#I32}. {@link #intrinsic} reaches all else that a GPU has.
 */
public abstract sealed class ThreadBuilder extends MathBuilder permits CodeBuilder {
  private static final String REGISTER = "llvm.nvvm.read.ptx.sreg.";

  ThreadBuilder(OpenBody code) {
    super(code);
  }

  /** Returns the thread's place in its block: CUDA's {@code threadIdx}. */
  public final Value threadIndex(Axis axis) {
    return known(REGISTER + "tid" + axis.suffix, Type.I32);
  }

  /** Returns the block's place in the grid: CUDA's {@code blockIdx}. */
  public final Value blockIndex(Axis axis) {
    return known(REGISTER + "ctaid" + axis.suffix, Type.I32);
  }

  /** Returns the number of threads in a block: CUDA's {@code blockDim}. */
  public final Value blockSize(Axis axis) {
    return known(REGISTER + "ntid" + axis.suffix, Type.I32);
  }

  /** Returns the number of blocks in the grid: CUDA's {@code gridDim}. */
  public final Value gridSize(Axis axis) {
    return known(REGISTER + "nctaid" + axis.suffix, Type.I32);
  }

  /** Returns the thread's place in the grid, {@code blockIdx * blockDim + threadIdx}. */
  public final Value globalIndex(Axis axis) {
    return add(mul(blockIndex(axis), blockSize(axis)), threadIndex(axis));
  }

  /** Returns the number of threads in the grid, {@code gridDim * blockDim}. */
  public final Value globalSize(Axis axis) {
    return mul(gridSize(axis), blockSize(axis));
  }

  /** Returns the thread's place in its warp, from 0 to 31. */
  public final Value laneIndex() {
    return known(REGISTER + "laneid", Type.I32);
  }

  /** Waits for all threads of the block, and sees their writes: CUDA's {@code __syncthreads}. */
  public final void barrier() {
    known("llvm.nvvm.barrier.cta.sync.aligned.all", Type.VOID, I32.zero());
  }

  /** Returns another lane's number or vector of numbers. The whole warp must take part. */
  public final Value shuffle(Shuffle mode, Value value, Value operand) {
    return shuffle(mode, value, operand, I32.constant(-1));
  }

  /** Returns another lane's value, for a fixed lane or distance. The whole warp must take part. */
  public final Value shuffle(Shuffle mode, Value value, int operand) {
    return shuffle(mode, value, I32.constant(operand));
  }

  /** Returns another lane's value. The lanes whose bits are in {@code members} must take part. */
  public final Value shuffle(Shuffle mode, Value value, Value operand, Value members) {
    code.requireType("the operand of a shuffle", operand, Type.I32);
    code.requireType("the members of a shuffle", members, Type.I32);
    if (!value.type.lane().isInteger() && !value.isFloat()) {
      throw code.error("only numbers and vectors of them can be shuffled, not " + value.type);
    }
    int count = Math.ceilDiv(value.type.bits(), Integer.SIZE);
    DataType bits = DataType.integer(value.type.bits());
    DataType padded = DataType.integer(count * Integer.SIZE);
    DataType vector = count == 1 ? I32 : DataType.vector(I32, count);
    Value words = bitcast(convertUnsigned(bitcast(value, bits), padded), vector);
    Value limit = I32.constant(mode.farthestLane);
    Value[] shuffled = new Value[count];
    for (int i = 0; i < count; i++) {
      Value word = count == 1 ? words : extract(words, i);
      shuffled[i] = known(mode.intrinsic, Type.I32, members, word, operand, limit);
    }
    words = count == 1 ? shuffled[0] : compose(vector, shuffled);
    return bitcast(convertUnsigned(bitcast(words, padded), bits), value.type());
  }

  /** A call of an intrinsic that is sure to fit. */
  final Value known(String name, Type result, Value... arguments) {
    return code.emit(() -> intrinsicCall(name, result, code.useAll(arguments)));
  }
}
