package dev.heddle.cli.cuda.api;

import static dev.heddle.cli.cuda.model.CudaException.require;

import dev.heddle.cli.cuda.model.CudaException;
import dev.heddle.cli.cuda.model.Libc;
import dev.heddle.cli.cuda.model.Pointer;
import dev.heddle.cli.cuda.model.Result;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/** Finds the driver's functions by name and version, in the table that native/cuda.c keeps. */
final class LookUpCalls {
  private static final int PER_THREAD_STREAM = 2;

  // The values of CUdriverProcAddressQueryResult.
  private static final int FOUND = 0;
  private static final int UNKNOWN_SYMBOL = 1;
  private static final int VERSION_TOO_OLD = 2;

  private static final int ROW_BYTES = 24;
  private static final Pattern SUFFIXES = Pattern.compile("(_v\\d)?(_ptds|_ptsz)?$");

  /** One form of a function, and the version of CUDA that brought it. */
  private record Form(long address, long since, boolean perThread) {}

  private final Map<String, List<Form>> forms = new HashMap<>();

  @Exported("cuGetProcAddress")
  void findOrFail(Pointer name, Pointer out, int version, long flags) {
    find(name, out, version, flags, Pointer.NULL);
    require(out.longAt(0) != 0, Result.NOT_FOUND, "the driver has no such function");
  }

  @Exported("cudaGetDriverEntryPoint")
  void findNewest(Call call, Pointer name, Pointer out, long flags, Pointer status) {
    findFromRuntime(call, name, out, DeviceCalls.VERSION, flags, status);
  }

  @Exported("cudaGetDriverEntryPointByVersion")
  void findFromRuntime(
      Call call, Pointer name, Pointer out, int version, long flags, Pointer status) {
    boolean perThread = flags == 0 && call.symbol().perThread();
    find(name, out, version, perThread ? PER_THREAD_STREAM : flags, status);
  }

  @Exported("cuGetProcAddress_v2")
  void find(Pointer name, Pointer out, int version, long flags, Pointer status) {
    require(version <= DeviceCalls.VERSION, "the driver is older than that version");
    List<Form> known = formsOf(name.string());
    Optional<Form> best =
        known.stream()
            .filter(form -> form.since <= version)
            .filter(form -> !form.perThread || (flags & PER_THREAD_STREAM) != 0)
            .max(Comparator.comparingLong(Form::since).thenComparing(Form::perThread));
    out.setLong(best.map(Form::address).orElse(0L));
    status.offerInt(best.isPresent() ? FOUND : known.isEmpty() ? UNKNOWN_SYMBOL : VERSION_TOO_OLD);
  }

  /** Only NVIDIA's own libraries ask for these undocumented tables, its runtime first of all. */
  @SuppressWarnings("DoNotCallSuggester") // only C calls it
  @Exported("cuGetExportTable cudaGetExportTable")
  void refuseNvidiasLibraries() {
    throw new CudaException(
        Result.NOT_SUPPORTED,
        "the program contains NVIDIA's own CUDA runtime or libraries, which need NVIDIA's driver;"
            + " rebuild it with -cudart shared (nvcc), or link it with -lcudart (clang)",
        CudaException.Gravity.FATAL);
  }

  private List<Form> formsOf(String function) {
    if (forms.isEmpty()) {
      Pointer row = new Pointer(Libc.inDriver("heddle_driver_functions"));
      for (; row.longAt(0) != 0; row = row.plus(ROW_BYTES)) {
        String symbol = row.pointerAt(0).string();
        forms
            .computeIfAbsent(SUFFIXES.matcher(symbol).replaceFirst(""), _ -> new ArrayList<>())
            .add(new Form(row.longAt(8), row.longAt(16), Symbol.of(symbol).perThread()));
      }
    }
    return forms.getOrDefault(function, List.of());
  }
}
