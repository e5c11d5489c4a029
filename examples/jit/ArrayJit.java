import static dev.heddle.builder.DataType.F32;
import static dev.heddle.builder.DataType.I32;
import static dev.heddle.builder.DataType.PTR;

import dev.heddle.Heddle;
import dev.heddle.Options;
import dev.heddle.Source;
import dev.heddle.builder.Axis;
import dev.heddle.builder.CodeBuilder;
import dev.heddle.builder.DeviceModule;
import dev.heddle.builder.Param;
import dev.heddle.builder.Value;
import dev.heddle.run.Buffer;
import dev.heddle.run.Device;
import dev.heddle.run.ElementType;
import dev.heddle.run.Launch;
import dev.heddle.run.PtxModule;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/**
 * A small JIT: it turns an array expression into one fused kernel, with no array in between, and
 * runs it. With the argument {@code gpu} it uses a GPU, and otherwise the simulator.
 */
public final class ArrayJit {
  private static final int THREADS = 128;

  /** An expression over arrays of one length, element by element. */
  sealed interface Expr {
    default Expr plus(Expr other) {
      return new Sum(this, other);
    }

    default Expr times(Expr other) {
      return new Product(this, other);
    }
  }

  record Input(Buffer array) implements Expr {}

  record Scalar(float number) implements Expr {}

  record Sum(Expr a, Expr b) implements Expr {}

  record Product(Expr a, Expr b) implements Expr {}

  record Root(Expr a) implements Expr {}

  private final Heddle heddle = new Heddle();
  private final Device device;

  ArrayJit(Device device) {
    this.device = device;
  }

  public static void main(String[] args) {
    try (Device device = List.of(args).contains("gpu") ? Device.gpu() : Device.simulator()) {
      Expr x = new Input(device.upload(new float[] {3, 5, 8, 7}));
      Expr y = new Input(device.upload(new float[] {4, 12, 15, 24}));
      Expr twiceTheLength = new Root(x.times(x).plus(y.times(y))).times(new Scalar(2));
      System.out.println(Arrays.toString(new ArrayJit(device).evaluate(twiceTheLength, 4)));
    }
  }

  float[] evaluate(Expr expr, int length) {
    List<Buffer> inputs = inputs(expr).distinct().toList();
    Options options = Options.defaults().withGpu(device.architecture().orElse("sm_80"));
    String ptx = heddle.compile(Source.of(fuse(expr, inputs)), options).text();
    try (PtxModule module = device.load(ptx);
        Buffer result = device.allocate(ElementType.F32, length)) {
      List<Object> arguments = new ArrayList<>(List.of(length, result));
      arguments.addAll(inputs);
      Launch launch = Launch.of(Math.ceilDiv(length, THREADS), THREADS);
      module.kernel("fused").launch(launch, arguments.toArray());
      return result.toFloatArray();
    }
  }

  /** The kernel takes the length, the result and then each input. */
  private static DeviceModule fuse(Expr expr, List<Buffer> inputs) {
    Param[] parameters = new Param[2 + inputs.size()];
    Arrays.fill(parameters, PTR.noAlias());
    parameters[0] = I32;
    return DeviceModule.build(
        "fused", m -> m.kernel("fused", parameters).body(k -> body(k, expr, inputs)));
  }

  private static void body(CodeBuilder k, Expr expr, List<Buffer> inputs) {
    Value i = k.globalIndex(Axis.X);
    k.ifThen(k.ge(i, k.parameter(0)), k::returnVoid);
    k.store(k.element(F32, k.parameter(1), i), element(k, expr, inputs, i));
  }

  private static Value element(CodeBuilder k, Expr expr, List<Buffer> inputs, Value i) {
    return switch (expr) {
      case Input(Buffer array) -> k.load(k.element(F32, k.parameter(2 + inputs.indexOf(array)), i));
      case Scalar(float number) -> F32.constant(number);
      case Sum(Expr a, Expr b) -> k.add(element(k, a, inputs, i), element(k, b, inputs, i));
      case Product(Expr a, Expr b) -> k.mul(element(k, a, inputs, i), element(k, b, inputs, i));
      case Root(Expr a) -> k.sqrt(element(k, a, inputs, i));
    };
  }

  private static Stream<Buffer> inputs(Expr expr) {
    return switch (expr) {
      case Input(Buffer array) -> Stream.of(array);
      case Scalar _ -> Stream.empty();
      case Sum(Expr a, Expr b) -> Stream.concat(inputs(a), inputs(b));
      case Product(Expr a, Expr b) -> Stream.concat(inputs(a), inputs(b));
      case Root(Expr a) -> inputs(a);
    };
  }
}
