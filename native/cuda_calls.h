// How libcuda and libcudart hand their calls to Java, which knows each function's parameters.
//
// CUDA's functions take integers, pointers and small structs of those, and return an integer or a
// pointer. On x86-64 and AArch64 each is passed as one or two words. So one stub fits all: it passes
// on as many words as the longest function takes, and Java ignores those that the caller never set.
#pragma once

#include "command.h"

enum { MOST_WORDS = 12, INITIALIZATION_ERROR = 3 };

// Runs a function. `name` must be a literal.
EXPORT long heddle_cuda_call(const char *name, const long *words);

// Puts off a call that registers device code, with four words of which the first is the code's handle.
// Such calls come before main, and a JVM started then would not survive the program's own fork.
EXPORT void heddle_cuda_register(const char *name, long handle, long host, long unused, long symbol);

// Takes back all that was registered with a handle.
EXPORT void heddle_cuda_unregister(long handle);

#define STUB(name)                                                                                        \
  EXPORT long name(long a, long b, long c, long d, long e, long f, long g, long h, long i, long j, long k, \
                   long l) {                                                                              \
    return heddle_cuda_call(#name, (long[MOST_WORDS]){a, b, c, d, e, f, g, h, i, j, k, l});               \
  }
