// Lets a C library hand its functions to Java in the program's own process, for work that needs the
// program's memory. All such libraries share one JVM, which starts at the first call.
#pragma once

#include "command.h"

// The C function that stands for a static method, which `cache` then keeps. It is NULL, after a
// message on standard error, if the JVM cannot start, this process was forked after it started, or
// the thread has less than 256 KiB of stack.
EXPORT void *heddle_java_function(const char *java_class, const char *name, void *_Atomic *cache);

// Defines a function that calls the method of the same name in the class JAVA_CLASS, or else returns
// NO_JVM. The library defines those two. dev.heddle.cli.doorway.Upcalls says which types can pass.
//
//   FORWARD(int, cuDeviceGet, (int *device, int ordinal), (device, ordinal))
#define FORWARD(result, name, parameters, arguments)                        \
  EXPORT result name parameters {                                           \
    static void *_Atomic cache;                                             \
    __typeof__(name) *java = heddle_java_function(JAVA_CLASS, #name, &cache); \
    return java ? java arguments : (result)NO_JVM;                          \
  }
