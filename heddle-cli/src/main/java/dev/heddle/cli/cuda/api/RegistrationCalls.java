package dev.heddle.cli.cuda.api;

import dev.heddle.cli.cuda.model.Context;
import dev.heddle.cli.cuda.model.Cuda;
import dev.heddle.cli.cuda.model.Pointer;

/**
 * The calls by which nvcc's and clang's code announces its kernels and variables, and finds them.
 */
record RegistrationCalls(Cuda cuda) {
  @Exported("__cudaRegisterFatBinary")
  void registerCode(Pointer wrapper) {
    cuda.registry().add(wrapper);
  }

  @Exported("__cudaUnregisterFatBinary")
  void unregisterCode(long handle) {
    cuda.unload(cuda.registry().remove(handle));
  }

  @Exported("__cudaRegisterFunction")
  void registerKernel(long handle, long host, long unused, Pointer name) {
    cuda.registry().addKernel(handle, host, name.string());
  }

  @Exported("__cudaRegisterVar")
  void registerVariable(long handle, long host, long unused, Pointer name) {
    cuda.registry().addVariable(handle, host, name.string());
  }

  @Exported("__cudaRegisterManagedVar")
  void registerManagedVariable(long handle, Pointer host, long unused, Pointer name) {
    cuda.registry().addManagedVariable(handle, host, name.string());
  }

  /** The host calls this before it first uses a managed variable, and wants true. */
  @Exported("__cudaInitModule")
  long shareManagedVariables(long handle) {
    cuda.primary().activateForRuntime();
    cuda.registry().shareManagedVariables(handle, cuda.primary());
    return 1;
  }

  @Exported("__cudaGetKernel cudaGetKernel")
  void kernel(Pointer out, long host) {
    out.setLong(cuda.handles().of(cuda.registry().kernel(host)));
  }

  @Exported("cudaGetSymbolAddress")
  void address(Context context, Pointer out, long symbol) {
    out.setLong(cuda.variable(symbol, context).address());
  }

  @Exported("cudaGetSymbolSize")
  void size(Context context, Pointer out, long symbol) {
    out.setLong(cuda.variable(symbol, context).bytes());
  }
}
