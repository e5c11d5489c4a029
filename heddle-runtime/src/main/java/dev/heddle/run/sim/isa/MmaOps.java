package dev.heddle.run.sim.isa;

import dev.heddle.run.sim.isa.Fragment.Placement;
import dev.heddle.run.sim.isa.MatrixProduct.Shape;
import dev.heddle.run.sim.machine.Lanes;
import dev.heddle.run.sim.ptx.Type;

/** The dense shapes of {@code mma.sync}, and where the ISA puts their elements. */
public final class MmaOps {
  private static final String[] SHAPES = {
    "m8n8k4",
    "m8n8k16",
    "m8n8k32",
    "m8n8k128",
    "m16n8k4",
    "m16n8k8",
    "m16n8k16",
    "m16n8k32",
    "m16n8k64",
    "m16n8k128",
    "m16n8k256"
  };

  private MmaOps() {}

  static boolean decode(Decoding d) {
    Shape shape = Shape.take(d, SHAPES);
    boolean aByRows = MatrixOps.takeLayout(d);
    boolean bByRows = MatrixOps.takeLayout(d);
    Type result = d.type(16, 64);
    Type a = d.type(1, 64);
    Type b = d.type(1, 64);
    Type c = d.type(16, 64);
    if (shape.m() == 8 && shape.k() == 4 && a == Type.F16) {
      return MatrixProduct.emit(
          d,
          new Shape(4, 8, 8, 4),
          Fragment.take(d, 0, result, 8, quadSums(result)),
          Fragment.take(d, 1, a, 4, quadFactor(aByRows)),
          Fragment.take(d, 2, b, 4, quadFactor(!bByRows)),
          Fragment.take(d, 3, c, 8, quadSums(c)));
    }
    if (!aByRows || bByRows) {
      throw d.error("this shape has only the layout .row.col");
    }
    return MatrixProduct.emit(
        d,
        shape,
        inRuns(d, 0, result, shape.m(), shape.n(), 2),
        inRuns(d, 1, a, shape.m(), shape.k(), Math.max(Integer.SIZE / a.bits(), 1)),
        inRuns(d, 2, b, shape.n(), shape.k(), Math.max(Integer.SIZE / b.bits(), 1)),
        inRuns(d, 3, c, shape.m(), shape.n(), 2));
  }

  static Fragment inRuns(Decoding d, int operand, Type type, int rows, int columns, int run) {
    int perLane = columns % (4 * run) == 0 ? rows * columns / Lanes.WARP_SIZE : 0;
    return Fragment.take(d, operand, type, perLane, runs(rows, columns, run));
  }

  /**
   * The rule of all shapes but one. Lane {@code 4g+t} holds the {@code t}th run of elements in row
   * {@code g}, then the same in row {@code g+8} if there is one, then both again further along.
   */
  public static Placement runs(int rows, int columns, int run) {
    int halves = rows / 8;
    return (lane, position) -> {
      int row = lane / 4 + position / run % halves * 8;
      return row * columns + (position / run / halves * 4 + lane % 4) * run + position % run;
    };
  }

  /** In Volta's m8n8k4, lanes {@code 4q} to {@code 4q+3} and the four 16 above make product q. */
  private static int quadRow(int lane, int row) {
    return lane % 16 / 4 * 8 + lane / 16 * 4 + row;
  }

  private static Placement quadFactor(boolean alongK) {
    return alongK
        ? (lane, position) -> quadRow(lane, lane % 4) * 4 + position
        : (lane, position) -> quadRow(lane, position) * 4 + lane % 4;
  }

  private static Placement quadSums(Type type) {
    return type == Type.F16
        ? (lane, position) -> quadRow(lane, lane % 4) * 8 + position
        : (lane, position) ->
            quadRow(lane, (lane & 1) + (position & 2)) * 8 + (position & 5) + (lane & 2);
  }
}
