package dev.heddle.run.sim.isa;

import dev.heddle.run.sim.async.RegisterPool;
import dev.heddle.run.sim.async.SharedMatrix;
import dev.heddle.run.sim.async.WarpProduct;
import dev.heddle.run.sim.async.Warpgroups;
import dev.heddle.run.sim.machine.Access;
import dev.heddle.run.sim.machine.Lanes;
import dev.heddle.run.sim.machine.Site.Operation;
import dev.heddle.run.sim.machine.Warp;
import dev.heddle.run.sim.memory.Fingerprint;
import dev.heddle.run.sim.ptx.Space;
import dev.heddle.run.sim.ptx.Type;
import dev.heddle.run.sim.tensor.Chunks;
import dev.heddle.run.sim.tensor.Element;
import dev.heddle.run.sim.tensor.Matrix;
import dev.heddle.run.sim.tensor.MatrixDescriptor;
import dev.heddle.run.sim.tensor.Sparsity;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** {@code wgmma}, the products of a warpgroup, and {@code setmaxnreg}. */
final class WgmmaOps {
  private static final Pattern SHAPE = Pattern.compile("m64n(\\d{1,3})k(\\d{1,3})");
  private static final String FACTORS = "f16 bf16 tf32 e4m3 e5m2 s8 u8 b1";
  private static final int MAX_COLUMNS = 256;

  /** The bits of each row of A that one instruction takes. */
  private static final int ROW_BITS = 256;

  private final WarpProduct.Form form;
  private final Access access;
  private final @Nullable RegisterFactor inRegisters;
  private final @Nullable SparseOperands sparse;
  private final int aDescriptor;
  private final int bDescriptor;
  private final int accumulates;
  private final boolean negates;
  private final SharedMatrix.Form aForm;
  private final SharedMatrix.Form bForm;

  private WgmmaOps(Decoding d) {
    Matcher shape = SHAPE.matcher(d.withPrefix("m64n"));
    boolean isSparse = d.has("sp");
    Element sum = RegisterFactor.takeElement(d, "f16 f32 s32");
    Element a = RegisterFactor.takeElement(d, FACTORS);
    Element b = RegisterFactor.takeElement(d, FACTORS);
    int stored = ROW_BITS / a.bits();
    int k = isSparse ? 2 * stored : stored;
    int n =
        shape.matches() && Integer.parseInt(shape.group(2)) == k
            ? Integer.parseInt(shape.group(1))
            : 0;
    if (n == 0 || n % 8 != 0 || n > MAX_COLUMNS || a.bits() != b.bits()) {
      throw d.error(
          "these types have the shapes .m64nNk" + k + ", for N of 8, 16 and so on to 256");
    }
    if (a == Element.B1) {
      d.oneOf("and");
      d.oneOf("popc");
    }
    inRegisters =
        d.operands().elementsOf(d.operand(1)).isEmpty()
            ? null
            : RegisterFactor.take(d, 1, a, a.bits(), WarpProduct.ROWS, stored);
    bDescriptor = d.source(2, Type.B64);
    aDescriptor = inRegisters == null ? d.source(1, Type.B64) : bDescriptor;
    sparse = isSparse ? SparseOperands.take(d, 3, a.bits(), stored, false) : null;
    int next = isSparse ? 5 : 3;
    accumulates = d.source(next++, Type.PRED);
    negates = a.isFloat() && takeFlag(d, next, 1, -1) != takeFlag(d, next + 1, 1, -1);
    next += 2;
    boolean turns = a.bits() == Short.SIZE;
    aForm =
        new SharedMatrix.Form(
            a, false, turns && inRegisters == null && takeFlag(d, next++, 0, 1), stored);
    bForm = new SharedMatrix.Form(b, false, turns && takeFlag(d, next, 0, 1), k);
    int[] accumulators = d.operands().vector(d.operand(0), n * sum.bits() / 64, Type.B32, true);
    form = new WarpProduct.Form(sum, n, d.has("satfinite"), accumulators);
    access = new Access(BulkOps.site(d, Operation.LOAD, Chunks.BYTES), Space.CLUSTER);
  }

  static boolean decode(Decoding d) {
    return switch (d.opcode()) {
      case "wgmma" -> MatrixOps.emitForWholeWarp(d, action(d));
      case "setmaxnreg" -> resize(d);
      default -> false;
    };
  }

  private static Lanewise.WarpAction action(Decoding d) {
    return switch (d.oneOf("fence", "commit_group", "wait_group", "mma_async")) {
      case "fence" -> (warp, r, lanes) -> Warpgroups.queueOf(warp).fence();
      case "commit_group" -> (warp, r, lanes) -> Warpgroups.queueOf(warp).commit();
      case "wait_group" -> {
        int spared = Math.clamp(d.immediate(0), 0, Integer.MAX_VALUE);
        yield (warp, r, lanes) -> warp.interpreter().hold(Warpgroups.await(warp, spared));
      }
      default -> {
        WgmmaOps product = new WgmmaOps(d);
        yield (warp, r, lanes) -> product.start(warp, r);
      }
    };
  }

  private static boolean takeFlag(Decoding d, int operand, int off, int on) {
    long value = d.immediate(operand);
    if (value != off && value != on) {
      throw d.error("operand " + (operand + 1) + " must be " + off + " or " + on);
    }
    return value == on;
  }

  /** Without {@code .maxnreg} only ptxas knows how many registers a thread starts with. */
  private static boolean resize(Decoding d) {
    boolean increases = d.oneOf("inc", "dec").equals("inc");
    d.type(32, 32);
    long count = d.immediate(0);
    if (count < 24 || count > 256 || count % 8 != 0) {
      throw d.error("a thread can have 24, 32 and so on to 256 registers");
    }
    List<Integer> limit = d.function().function().directive("maxnreg");
    return MatrixOps.emitForWholeWarp(
        d,
        (warp, r, lanes) -> {
          if (limit != null && !limit.isEmpty()) {
            RegisterPool pool = RegisterPool.of(warp.block(), limit.getFirst());
            warp.interpreter().hold(pool.resize(warp, (int) count, increases));
          }
        });
  }

  private void start(Warp warp, long[] r) {
    long aBits = MatrixOps.uniform(r, aDescriptor, Type.B64, "a matrix descriptor");
    long bBits = MatrixOps.uniform(r, bDescriptor, Type.B64, "a matrix descriptor");
    Supplier<Matrix> a;
    if (inRegisters == null) {
      int first = warp.index() % Warpgroups.WARPS * WarpProduct.ROWS;
      a = reach(warp, aBits, aForm, first, WarpProduct.ROWS)::readRows;
    } else {
      // Compilers reuse these registers before the wait, and rely on ptxas to rename them.
      Matrix read = inRegisters.read(r, false);
      a = () -> read;
    }
    SharedMatrix b = reach(warp, bBits, bForm, 0, form.columns());
    Sparsity sparsity = sparse == null ? Sparsity.DENSE : sparse.read(r);
    Consumer<Matrix> addition =
        sums -> {
          Matrix left = a.get();
          if (negates) {
            left.negate();
          }
          Matrix right = new Matrix(bForm.k(), form.columns());
          b.readColumns(right, 0);
          sums.addProduct(left, sparsity, right);
        };
    boolean adds = Lanes.has((int) r[accumulates], 0);
    Warpgroups.queueOf(warp).start(form, r, Fingerprint.of(aBits, bBits * 31), adds, addition);
  }

  private SharedMatrix reach(Warp warp, long bits, SharedMatrix.Form layout, int first, int rows) {
    MatrixDescriptor descriptor = MatrixDescriptor.ofWgmma(bits);
    return new SharedMatrix(
        access.begin(warp), 0, warp.block().rank(), descriptor, layout, first, rows);
  }
}
