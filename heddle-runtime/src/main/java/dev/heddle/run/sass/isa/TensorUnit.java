package dev.heddle.run.sass.isa;

import dev.heddle.run.Fault;
import dev.heddle.run.sim.isa.Fragment;
import dev.heddle.run.sim.isa.Lanewise;
import dev.heddle.run.sim.isa.MatrixOps;
import dev.heddle.run.sim.isa.MatrixProduct;
import dev.heddle.run.sim.isa.MmaOps;
import dev.heddle.run.sim.machine.Access;
import dev.heddle.run.sim.machine.Halt;
import dev.heddle.run.sim.machine.Lanes;
import dev.heddle.run.sim.machine.Site;
import dev.heddle.run.sim.number.Format;
import dev.heddle.run.sim.ptx.Space;
import dev.heddle.run.sim.ptx.Type;
import java.util.Arrays;

/**
 * Matrix instructions. Their fragments are those of PTX's {@code mma}, in consecutive registers.
 */
final class TensorUnit {
  private static final int ROW_BYTES = 16;
  private static final int TILE_ELEMENTS = 64;
  private static final int N = 8;

  /** Each is the digits of m, n and k. */
  private static final String[] SHAPES = {
    "884", "8816", "8832", "88128", "1684", "1688", "16816", "16832", "16864", "168128", "168256"
  };

  private TensorUnit() {}

  static void load(Decoder d) {
    d.mnemonic().oneOf("16");
    boolean transposed = d.mnemonic().oneOf("M88", "MT88").equals("MT88");
    String count = d.mnemonic().either("2", "4");
    int[] slots =
        d.operands().targets(d.operands().next(), count.isEmpty() ? 1 : Integer.parseInt(count));
    Access access =
        MemoryUnit.access(d, Space.SHARED, Site.Operation.LOAD, ROW_BYTES, Site.Role.ORDINARY);
    inWholeWarp(d, MatrixOps.transfer(tiles(slots, transposed), access));
  }

  static void transpose(Decoder d) {
    Arguments in = d.operands();
    d.mnemonic().oneOf("16");
    d.mnemonic().oneOf("MT88");
    Fragment target = tiles(in.targets(in.next(), 1), true);
    Fragment source = tiles(in.sources(in.next(), 1), false);
    inWholeWarp(d, (_, r, _) -> target.write(r, source.read(r, TILE_ELEMENTS)));
  }

  static void multiply(Decoder d) {
    Mnemonic mnemonic = d.mnemonic();
    if (mnemonic.has("SP")) {
      throw new Unsupported("modifier .SP");
    }
    String digits = mnemonic.oneOf(SHAPES);
    int m = digits.startsWith("16") ? 16 : 8;
    int k = Integer.parseInt(digits.substring(m == 16 ? 3 : 2));
    Type[] types = types(mnemonic);
    Type sums = types[0];
    Token target = d.operands().next();
    Fragment a = source(d, types[1], m, k, Math.max(Integer.SIZE / types[1].bits(), 1));
    Fragment b = source(d, types[2], N, k, Math.max(Integer.SIZE / types[2].bits(), 1));
    Fragment c = source(d, sums, m, N, 2);
    int[] results = new int[c.slots().length];
    Arrays.setAll(results, _ -> d.steps().temporary());
    MatrixProduct product =
        new MatrixProduct(
            new MatrixProduct.Shape(1, m, N, k),
            new MatrixProduct.Mode(
                mnemonic.either("XOR", "AND").equals("XOR"),
                mnemonic.has("SAT"),
                mnemonic.rounding()),
            new Fragment(sums, results, c.placement()),
            a,
            b,
            c);
    inWholeWarp(d, (_, r, _) -> product.multiply(r));
    int registers = Math.ceilDiv(sums.bits(), Integer.SIZE);
    for (int i = 0; i < results.length; i++) {
      d.operands().set(target.plus(i * registers), results[i], sums.bits());
    }
  }

  /** Returns the types of the sums and of the two factors. */
  private static Type[] types(Mnemonic mnemonic) {
    return switch (mnemonic.opcode()) {
      case "HMMA" -> {
        Type sums = Type.valueOf(mnemonic.oneOf("F16", "F32"));
        String factors = mnemonic.either("BF16", "TF32");
        Type factor = factors.isEmpty() ? Type.F16 : Type.valueOf(factors);
        yield new Type[] {sums, factor, factor};
      }
      case "IMMA" -> new Type[] {Type.S32, narrowInteger(mnemonic), narrowInteger(mnemonic)};
      case "BMMA" -> {
        mnemonic.oneOf("POPC");
        yield new Type[] {Type.S32, Type.B1, Type.B1};
      }
      default -> new Type[] {Type.F64, Type.F64, Type.F64};
    };
  }

  private static Type narrowInteger(Mnemonic mnemonic) {
    return Type.valueOf(mnemonic.oneOf("S8", "U8", "S4", "U4"));
  }

  private static Fragment source(Decoder d, Type type, int rows, int columns, int run) {
    Token token = d.operands().next();
    Token first = token.suffix().matches("ROW|COL") ? token.withoutSuffix() : token;
    int bitsPerLane = rows * columns * type.bits() / Lanes.WARP_SIZE;
    int[] slots;
    if (type == Type.F64) {
      slots = new int[bitsPerLane / Long.SIZE];
      Arrays.setAll(slots, i -> d.operands().real(first.plus(2 * i), Format.DOUBLE));
    } else if (first.prefix() == ' ') {
      slots = d.operands().sources(first, bitsPerLane / Integer.SIZE);
    } else {
      throw new Unsupported("negated matrix");
    }
    return new Fragment(type, slots, MmaOps.runs(rows, columns, run));
  }

  private static Fragment tiles(int[] slots, boolean transposed) {
    return new Fragment(Type.B16, slots, MatrixOps.tiles(transposed));
  }

  private static void inWholeWarp(Decoder d, Lanewise.WarpAction action) {
    String cause = d.mnemonic().opcode() + " needs all 32 lanes of the warp together";
    d.steps()
        .run((warp, r, lanes) -> {
          if (lanes != Lanes.ALL) {
            throw new Halt(Fault.Kind.DIVERGENCE, Lanes.first(lanes), cause);
          }
          action.perform(warp, r, lanes);
        });
  }
}
