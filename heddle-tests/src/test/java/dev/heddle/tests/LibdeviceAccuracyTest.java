package dev.heddle.tests;

import static dev.heddle.run.ElementType.F32;
import static dev.heddle.run.ElementType.F64;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.heddle.Heddle;
import dev.heddle.Options;
import dev.heddle.Source;
import dev.heddle.run.Buffer;
import dev.heddle.run.Device;
import dev.heddle.run.ElementType;
import dev.heddle.run.Launch;
import dev.heddle.testing.Tools;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.DoubleBinaryOperator;
import java.util.function.DoubleUnaryOperator;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** libdevice's functions, compiled and simulated, stay within the errors that CUDA documents. */
class LibdeviceAccuracyTest {
  /**
   * A function with its largest errors in ulps, from "Mathematical Functions" in the CUDA
   * programming guide.
   */
  record Function(
      String name, int arity, int floatUlps, int doubleUlps, DoubleBinaryOperator reference) {
    /** Where a double is not exact, StrictMath's own error comes on top. */
    int allowed(ElementType type) {
      int ownError = name.endsWith("h") ? 3 : 1;
      return type == F32 ? floatUlps : doubleUlps == 0 ? 0 : doubleUlps + ownError;
    }

    @Override
    public String toString() {
      return name;
    }
  }

  private static final List<Function> FUNCTIONS =
      List.of(
          unary("sin", 2, 2, StrictMath::sin),
          unary("cos", 2, 2, StrictMath::cos),
          unary("tan", 4, 2, StrictMath::tan),
          unary("asin", 2, 2, StrictMath::asin),
          unary("acos", 2, 2, StrictMath::acos),
          unary("atan", 2, 2, StrictMath::atan),
          unary("sinh", 3, 2, StrictMath::sinh),
          unary("cosh", 2, 1, StrictMath::cosh),
          unary("tanh", 2, 1, StrictMath::tanh),
          unary("exp", 2, 1, StrictMath::exp),
          unary("exp2", 2, 1, x -> StrictMath.pow(2, x)),
          unary("exp10", 2, 1, x -> StrictMath.pow(10, x)),
          unary("expm1", 1, 1, StrictMath::expm1),
          unary("log", 1, 1, StrictMath::log),
          unary("log10", 2, 1, StrictMath::log10),
          unary("log1p", 1, 1, StrictMath::log1p),
          unary("cbrt", 1, 1, StrictMath::cbrt),
          unary("rsqrt", 2, 1, x -> 1 / StrictMath.sqrt(x)),
          unary("sqrt", 0, 0, StrictMath::sqrt),
          unary("floor", 0, 0, StrictMath::floor),
          unary("ceil", 0, 0, StrictMath::ceil),
          unary("rint", 0, 0, StrictMath::rint),
          new Function("pow", 2, 4, 2, LibdeviceAccuracyTest::powOfC),
          new Function("atan2", 2, 3, 2, StrictMath::atan2),
          new Function("hypot", 2, 3, 2, StrictMath::hypot),
          new Function("fmod", 2, 0, 0, (x, y) -> x % y),
          new Function("remainder", 2, 0, 0, StrictMath::IEEEremainder));

  private static final double[] SPECIAL = {
    0, -0.0, 1, -1, 0.5, 2.5, Double.POSITIVE_INFINITY, Double.NEGATIVE_INFINITY, Double.NaN
  };
  private static final int THREADS = 256;

  private static final String KERNEL =
      """
      define ptx_kernel void @apply(ptr %xs, ptr %ys) {
        %i = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
        %px = getelementptr double, ptr %xs, i32 %i
        %py = getelementptr double, ptr %ys, i32 %i
        %x.wide = load double, ptr %px
        %y.wide = load double, ptr %py
        %x = NARROW double %x.wide to TYPE
        %y = NARROW double %y.wide to TYPE
        %result = call TYPE @NAME(ARGUMENTS)
        %result.wide = WIDEN TYPE %result to double
        store double %result.wide, ptr %px
        ret void
      }
      declare i32 @llvm.nvvm.read.ptx.sreg.tid.x()
      declare TYPE @NAME(ARGUMENTS)
      """;

  private static final Heddle HEDDLE = new Heddle();

  static List<Arguments> cases() {
    List<Arguments> cases = new ArrayList<>();
    for (Function function : FUNCTIONS) {
      for (ElementType type : List.of(F32, F64)) {
        cases.add(Arguments.of(function, type, 0));
        cases.add(Arguments.of(function, type, 3));
      }
    }
    return cases;
  }

  @ParameterizedTest(name = "{0} of {1} at -O{2}")
  @MethodSource("cases")
  void staysWithinTheDocumentedError(Function function, ElementType type, int level) {
    double[] xs = inputs(type, 1);
    double[] ys = inputs(type, SPECIAL.length);
    double[] results = run(compile(function, type, level), xs, ys);
    for (int i = 0; i < THREADS; i++) {
      double expected = rounded(type, function.reference().applyAsDouble(xs[i], ys[i]));
      String call = "%s(%s, %s) gave %s".formatted(function, xs[i], ys[i], results[i]);
      if (Double.isFinite(expected)) {
        double ulp = type == F32 ? Math.ulp((float) expected) : Math.ulp(expected);
        assertTrue(
            Math.abs(results[i] - expected) <= function.allowed(type) * ulp,
            call + ", not " + expected);
      } else {
        assertEquals(expected, results[i], call);
      }
    }
  }

  private static String compile(Function function, ElementType type, int level) {
    boolean single = type == F32;
    String module =
        KERNEL
            .replace("ARGUMENTS", function.arity() == 1 ? "TYPE %x" : "TYPE %x, TYPE %y")
            .replace("NAME", "__nv_" + function.name() + (single ? "f" : ""))
            .replace("NARROW", single ? "fptrunc" : "bitcast")
            .replace("WIDEN", single ? "fpext" : "bitcast")
            .replace("TYPE", single ? "float" : "double");
    Options options =
        Options.defaults()
            .withOptimization(level)
            .withReflection("__CUDA_PREC_SQRT", 1)
            .withLibdevice(Source.of(Tools.libdevice()));
    return HEDDLE.compile(Source.of("apply.ll", module), options).text();
  }

  private static double[] run(String ptx, double[] xs, double[] ys) {
    try (Device device = Device.simulator()) {
      Buffer values = device.upload(xs);
      device.load(ptx).kernel("apply").launch(Launch.of(1, THREADS), values, device.upload(ys));
      return values.toDoubleArray();
    }
  }

  /** Special values, each {@code repeats} times so that all pairs meet, then three magnitudes. */
  private static double[] inputs(ElementType type, int repeats) {
    SplittableRandom random = new SplittableRandom(repeats);
    double[] inputs = new double[THREADS];
    for (int i = 0; i < THREADS; i++) {
      double drawn =
          switch (i % 3) {
            case 0 -> random.nextDouble(-1, 1);
            case 1 -> random.nextDouble(-30, 30);
            default -> type.toDouble(random.nextLong());
          };
      boolean special = i < SPECIAL.length * SPECIAL.length;
      inputs[i] = special ? SPECIAL[i / repeats % SPECIAL.length] : rounded(type, drawn);
    }
    return inputs;
  }

  private static double rounded(ElementType type, double value) {
    return type == F32 ? (float) value : value;
  }

  /** Java's pow gives NaN in these cases. */
  private static double powOfC(double x, double y) {
    return x == 1 || (x == -1 && Double.isInfinite(y)) ? 1 : StrictMath.pow(x, y);
  }

  private static Function unary(
      String name, int floatUlps, int doubleUlps, DoubleUnaryOperator reference) {
    return new Function(name, 1, floatUlps, doubleUlps, (x, _) -> reference.applyAsDouble(x));
  }
}
