package dev.heddle.cli.cuda.api;

import static dev.heddle.cli.cuda.model.CudaException.require;

import dev.heddle.cli.common.FileErrors;
import dev.heddle.cli.cuda.model.Allocation;
import dev.heddle.cli.cuda.model.Context;
import dev.heddle.cli.cuda.model.Cuda;
import dev.heddle.cli.cuda.model.CudaException;
import dev.heddle.cli.cuda.model.Library;
import dev.heddle.cli.cuda.model.LoadedCode;
import dev.heddle.cli.cuda.model.Pointer;
import dev.heddle.cli.cuda.model.Result;
import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;

/** Modules, which belong to a context, and libraries, which each context loads for itself. */
final class ModuleCalls {
  private static final int LAZY_LOADING = 2;

  private final Cuda cuda;
  private int unnamed;

  ModuleCalls(Cuda cuda) {
    this.cuda = cuda;
  }

  /** Returns a file's code, with a zero after it in case it is text. */
  static MemorySegment read(String path) {
    try {
      byte[] bytes = Files.readAllBytes(Path.of(path));
      return MemorySegment.ofArray(Arrays.copyOf(bytes, bytes.length + 1));
    } catch (IOException e) {
      throw new CudaException(
          Result.FILE_NOT_FOUND, "cannot read '" + path + "': " + FileErrors.reason(e));
    }
  }

  @Exported("cuModuleLoad")
  void loadFile(Context context, Pointer out, Pointer path) {
    out.setLong(cuda.handles().of(context.load(fromFile(path))));
  }

  @Exported("cuModuleLoadData cuModuleLoadFatBinary")
  void load(Context context, Pointer out, Pointer code) {
    loadWithOptions(context, out, code, 0, Pointer.NULL, Pointer.NULL);
  }

  @Exported("cuModuleLoadDataEx")
  void loadWithOptions(
      Context context, Pointer out, Pointer code, int count, Pointer keys, Pointer values) {
    JitOptions options = new JitOptions(count, keys, values);
    out.setLong(cuda.handles().of(options.run(() -> context.load(fromMemory(code)))));
  }

  @Exported("cuModuleUnload")
  void unload(LoadedCode module) {
    module.context().checkHealthy();
    module.context().unload(module);
  }

  @Exported("cuModuleGetLoadingMode")
  void loadingMode(Pointer out) {
    out.setInt(LAZY_LOADING);
  }

  @Exported("cuModuleGetFunction")
  void function(Pointer out, LoadedCode module, Pointer name) {
    out.setLong(cuda.handles().of(module.function(name.string())));
  }

  @Exported("cuModuleGetFunctionCount")
  void countFunctions(Pointer out, LoadedCode module) {
    out.setInt(module.kernelNames().size());
  }

  @Exported("cuModuleEnumerateFunctions")
  void functions(Pointer out, int room, LoadedCode module) {
    list(out, room, module.kernelNames().stream().map(module::function).toList());
  }

  @Exported("cuModuleGetGlobal_v2")
  void variable(Pointer address, Pointer bytes, LoadedCode module, Pointer name) {
    Allocation variable = module.variable(name.string());
    address.offerLong(variable.address());
    bytes.offerLong(variable.bytes());
  }

  @Exported("cuLibraryLoadData cudaLibraryLoadData")
  void loadLibrary(Pointer out, Pointer code, Pointer keys, Pointer values, int count) {
    out.setLong(cuda.handles().of(new JitOptions(count, keys, values).run(() -> fromMemory(code))));
  }

  @Exported("cuLibraryLoadFromFile cudaLibraryLoadFromFile")
  void loadLibraryFile(Pointer out, Pointer path, Pointer keys, Pointer values, int count) {
    out.setLong(cuda.handles().of(new JitOptions(count, keys, values).run(() -> fromFile(path))));
  }

  @Exported("cuLibraryUnload cudaLibraryUnload")
  void unloadLibrary(Library library) {
    cuda.unload(library);
  }

  @Exported("cuLibraryGetModule")
  void moduleOf(Context context, Pointer out, Library library) {
    out.setLong(cuda.handles().of(context.load(library)));
  }

  @Exported("cuLibraryGetKernel cudaLibraryGetKernel")
  void kernel(Pointer out, Library library, Pointer name) {
    String kernel = name.string();
    require(kernelNames(library).contains(kernel), Result.NOT_FOUND, "there is no such kernel");
    out.setLong(cuda.handles().of(library.entry(kernel)));
  }

  @Exported("cuLibraryGetKernelCount cudaLibraryGetKernelCount")
  void countKernels(Pointer out, Library library) {
    out.setInt(kernelNames(library).size());
  }

  @Exported("cuLibraryEnumerateKernels cudaLibraryEnumerateKernels")
  void kernels(Pointer out, int room, Library library) {
    list(out, room, kernelNames(library).stream().map(library::entry).toList());
  }

  @Exported("cuLibraryGetGlobal cuLibraryGetManaged cudaLibraryGetGlobal cudaLibraryGetManaged")
  void libraryVariable(
      Context context, Pointer address, Pointer bytes, Library library, Pointer name) {
    variable(address, bytes, context.load(library), name);
  }

  @Exported("cuKernelGetLibrary")
  void libraryOf(Pointer out, Library.Entry kernel) {
    out.setLong(cuda.handles().of(kernel.library()));
  }

  private List<String> kernelNames(Library library) {
    return library.kernelNames(cuda.simulation().device(), cuda.gpu());
  }

  private Library fromFile(Pointer path) {
    return Library.copyOf(path.string(), read(path.string()), cuda.gpu());
  }

  private Library fromMemory(Pointer code) {
    return Library.copyOf("module " + ++unnamed, code.onwards(), cuda.gpu());
  }

  private void list(Pointer out, int room, List<?> objects) {
    for (int i = 0; i < Math.min(room, objects.size()); i++) {
      out.plus((long) i * Long.BYTES).setLong(cuda.handles().of(objects.get(i)));
    }
  }
}
