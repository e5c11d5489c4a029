// libcudart.so.13. The functions are in dev.heddle.cli.cuda.api.
#include "cuda_calls.h"

#define FUNCTION STUB
#include "cudart.def"

// A fat binary's handle is the address of its wrapper.
EXPORT long __cudaRegisterFatBinary(long wrapper) {
  heddle_cuda_register("__cudaRegisterFatBinary", wrapper, 0, 0, 0);
  return wrapper;
}

EXPORT void __cudaRegisterFatBinaryEnd(void) {}
EXPORT void __cudaUnregisterFatBinary(long handle) { heddle_cuda_unregister(handle); }

#define REGISTER(name) \
  EXPORT void name(long handle, long host, long unused, long symbol) { heddle_cuda_register(#name, handle, host, unused, symbol); }
REGISTER(__cudaRegisterFunction)
REGISTER(__cudaRegisterVar)
REGISTER(__cudaRegisterManagedVar)

// These return a text, even when there is no Java to ask.
#define TEXT(name, without_java)                                 \
  EXPORT const char *name(int code) {                            \
    long text = heddle_cuda_call(#name, (long[]){code});         \
    return text == INITIALIZATION_ERROR ? without_java : (const char *)text; \
  }
TEXT(cudaGetErrorName, "cudaErrorInitializationError")
TEXT(cudaGetErrorString, "initialization error")

// The rest pass or return a large struct, which each processor does in its own way.
struct extent { long width, height, depth; };
struct pitched_pointer { long address, pitch, width, height; };
struct channel_format { int x, y, z, w, kind; };

EXPORT long cudaMalloc3D(long out, struct extent size) {
  return heddle_cuda_call("cudaMalloc3D", (long[]){out, size.width, size.height, size.depth});
}

#define FILL_3D(name)                                                                                   \
  EXPORT long name(struct pitched_pointer to, int value, struct extent size, long stream) {             \
    long words[] = {to.address, to.pitch, to.height, value, size.width, size.height, size.depth, stream}; \
    return heddle_cuda_call(#name, words);                                                              \
  }
FILL_3D(cudaMemset3D)
FILL_3D(cudaMemset3D_ptds)
FILL_3D(cudaMemset3DAsync)
FILL_3D(cudaMemset3DAsync_ptsz)

EXPORT struct channel_format cudaCreateChannelDesc(int x, int y, int z, int w, int kind) {
  return (struct channel_format){x, y, z, w, kind};
}
