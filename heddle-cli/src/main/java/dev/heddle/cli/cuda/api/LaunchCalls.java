package dev.heddle.cli.cuda.api;

import static dev.heddle.cli.cuda.model.CudaException.require;

import dev.heddle.cli.cuda.model.Cuda;
import dev.heddle.cli.cuda.model.CudaException;
import dev.heddle.cli.cuda.model.Event;
import dev.heddle.cli.cuda.model.Function;
import dev.heddle.cli.cuda.model.HostThread;
import dev.heddle.cli.cuda.model.Pointer;
import dev.heddle.cli.cuda.model.Result;
import dev.heddle.cli.cuda.model.Stream;
import dev.heddle.run.Dim3;
import dev.heddle.run.Launch;
import java.util.ArrayList;
import java.util.List;

/** Ordinary, cooperative and cluster launches. */
record LaunchCalls(Cuda cuda) {
  // The keys in cuLaunchKernel's list of extras.
  private static final long END = 0;
  private static final long BUFFER = 1;
  private static final long BUFFER_SIZE = 2;

  @Exported("__cudaPushCallConfiguration")
  void pushConfiguration(Dim3 grid, Dim3 block, long sharedBytes, long stream) {
    cuda.thread()
        .configurations
        .push(new HostThread.Configuration(grid, block, sharedBytes, stream));
  }

  @Exported("__cudaPopCallConfiguration")
  void popConfiguration(Pointer grid, Pointer block, Pointer sharedBytes, Pointer stream) {
    HostThread.Configuration last = cuda.thread().configurations.poll();
    if (last == null) {
      throw new CudaException(Result.MISSING_CONFIGURATION, "a kernel was called without <<< >>>");
    }
    grid.setDim3(last.grid());
    block.setDim3(last.block());
    sharedBytes.setLong(last.sharedBytes());
    stream.setLong(last.stream());
  }

  @Exported("cudaLaunchKernel __cudaLaunchKernel")
  void launch(
      Function function, Dim3 grid, Dim3 block, Pointer values, long sharedBytes, Stream stream) {
    start(function, LaunchConfig.shape(grid, block, sharedBytes), stream, values, Pointer.NULL);
  }

  @Exported("cudaLaunchCooperativeKernel")
  void launchCooperative(
      Function function, Dim3 grid, Dim3 block, Pointer values, long sharedBytes, Stream stream) {
    Launch launch = LaunchConfig.shape(grid, block, sharedBytes).withCooperative(true);
    start(function, launch, stream, values, Pointer.NULL);
  }

  /** The cooperative function has no extras, so that word is then whatever C happened to leave. */
  @Exported("cuLaunchKernel cuLaunchCooperativeKernel")
  void launchByNumbers(
      Call call,
      Function function,
      int gridX,
      int gridY,
      int gridZ,
      int blockX,
      int blockY,
      int blockZ,
      int sharedBytes,
      Stream stream,
      Pointer values,
      Pointer extras) {
    boolean cooperative = call.symbol().name().contains("Cooperative");
    Launch launch =
        LaunchConfig.shape(
                new Dim3(gridX, gridY, gridZ), new Dim3(blockX, blockY, blockZ), sharedBytes)
            .withCooperative(cooperative);
    start(function, launch, stream, values, cooperative ? Pointer.NULL : extras);
  }

  @Exported("cudaLaunchKernelExC")
  void launchConfigured(Call call, Pointer config, Function function, Pointer values) {
    launchWithExtras(call, config, function, values, Pointer.NULL);
  }

  @Exported("cuLaunchKernelEx")
  void launchWithExtras(
      Call call, Pointer pointer, Function function, Pointer values, Pointer extras) {
    LaunchConfig config = new LaunchConfig(pointer, call.symbol().isRuntime());
    Stream stream = call.stream(config.stream());
    start(function, config.launch(), stream, values, extras);
    for (long event : config.events()) {
      stream.record(cuda.handles().get(event, Event.class));
    }
  }

  /**
   * The arguments are given by a pointer to each, or else packed into a buffer among the extras.
   */
  private static void start(
      Function function, Launch launch, Stream stream, Pointer values, Pointer extras) {
    require(values.isNull() || extras.isNull(), "the arguments are given twice");
    List<Pointer> places = new ArrayList<>();
    for (int i = 0; i < function.parameterOffsets().size(); i++) {
      places.add(
          extras.isNull() ? values.pointerAt((long) i * Long.BYTES) : packed(function, i, extras));
    }
    function.launch(launch, stream, places);
  }

  private static Pointer packed(Function function, int index, Pointer extras) {
    long offset = function.parameterOffsets().get(index);
    long end = offset + function.kernel().parameters().get(index).bytes();
    require(end <= extra(extras, BUFFER_SIZE).longAt(0), "the buffer of arguments is too small");
    return extra(extras, BUFFER).plus(offset);
  }

  private static Pointer extra(Pointer extras, long key) {
    Pointer pair = extras;
    while (pair.longAt(0) != key) {
      require(pair.longAt(0) != END, "the extras lack the buffer or its size");
      pair = pair.plus(2 * Long.BYTES);
    }
    return pair.pointerAt(Long.BYTES);
  }
}
