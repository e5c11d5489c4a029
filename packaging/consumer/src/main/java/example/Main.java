package example;

import dev.heddle.Heddle;
import dev.heddle.Options;
import dev.heddle.Ptx;
import dev.heddle.Source;
import dev.heddle.run.Buffer;
import dev.heddle.run.Device;
import dev.heddle.run.Launch;
import java.nio.file.Path;
import java.util.Arrays;

/** Compiles the saxpy module whose file is given, and runs it on the simulator. */
public final class Main {
  private Main() {}

  public static void main(String[] args) {
    Ptx ptx =
        new Heddle().compile(Source.of(Path.of(args[0])), Options.defaults().withGpu("sm_80"));
    String kernel = ptx.kernels().getFirst().name();
    try (Device device = Device.simulator()) {
      Buffer x = device.upload(new float[] {1, 2, 3});
      Buffer y = device.upload(new float[] {10, 20, 30});
      device.load(ptx.text()).kernel(kernel).launch(Launch.of(1, 32), 3, 2f, x, y);
      System.out.println(kernel + " on " + ptx.gpu() + ": " + Arrays.toString(y.toFloatArray()));
    }
  }
}
