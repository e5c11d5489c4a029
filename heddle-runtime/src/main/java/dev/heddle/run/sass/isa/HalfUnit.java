package dev.heddle.run.sass.isa;

import dev.heddle.run.sim.isa.FloatForm;
import dev.heddle.run.sim.isa.Lanewise;
import dev.heddle.run.sim.number.Arithmetic;
import dev.heddle.run.sim.number.Format;
import dev.heddle.run.sim.number.Rounding;
import dev.heddle.run.sim.ptx.Type;

/** Arithmetic on pairs of halves or, with {@code .BF16_V2}, of bfloats. */
final class HalfUnit {
  private static final long BOTH = 0x1_0001;

  private HalfUnit() {}

  static FloatForm form(Decoder d) {
    return FloatUnit.form(d, d.mnemonic().has("BF16_V2") ? Format.BFLOAT : Format.HALF);
  }

  /** {@code HADD2.F32} gives the low halves' sum as a float, which is how ptxas widens a half. */
  static void add(Decoder d) {
    Arguments in = d.operands();
    FloatForm form = form(d);
    Token target = in.next();
    int a = in.halves();
    int b = in.halves();
    if (d.mnemonic().has("F32")) {
      FloatForm wide = new FloatForm(Format.SINGLE, form.flushes(), form.clamp());
      Arithmetic floats = new Arithmetic(Format.SINGLE, Rounding.NEAREST_EVEN);
      in.set(
          target,
          d.steps().map(a, b, (x, y) -> wide.write(floats.add(form.read(x), form.read(y)))));
    } else {
      in.set(target, fused(d, form, a, d.steps().constant(form.format().round(1) * BOTH), b));
    }
  }

  static void multiply(Decoder d) {
    Arguments in = d.operands();
    FloatForm form = form(d);
    int negativeZeros = d.steps().constant(form.format().signBit() * BOTH);
    in.set(in.next(), fused(d, form, in.halves(), in.halves(), negativeZeros));
  }

  static void multiplyAdd(Decoder d) {
    Arguments in = d.operands();
    d.mnemonic().ignore("MMA"); // names the pipe that does the work
    in.set(in.next(), fused(d, form(d), in.halves(), in.halves(), in.halves()));
  }

  static void extremum(Decoder d) {
    Arguments in = d.operands();
    Steps s = d.steps();
    Lanewise.Ternary extremum = Lanewise.packed(Type.F16X2, FloatUnit.extremum(d, form(d)));
    Token target = in.next();
    int a = in.halves();
    int b = in.halves();
    int least = s.select(in.predicate(), s.constant(BOTH), s.constant(0));
    in.set(target, s.map(a, b, least, extremum));
  }

  private static int fused(Decoder d, FloatForm form, int a, int b, int c) {
    Lanewise.Ternary element = FloatUnit.fused(form, Rounding.NEAREST_EVEN);
    return d.steps().map(a, b, c, Lanewise.packed(Type.F16X2, element));
  }
}
