// Lets a C library hand its functions to Java in the program's own process, for work that needs the
// program's memory. All such libraries share one JVM, which starts at the first call.
#pragma once

#include <stdbool.h>

#include "command.h"

// The C function that stands for a static method, which `cache` then keeps. It is NULL, after a
// message on standard error, if the JVM cannot start or take this thread, this process was forked
// after it started, or the thread has less than 256 KiB of stack.
// dev.heddle.cli.doorway.Upcalls says which types can pass.
EXPORT void *heddle_java_function(const char *java_class, const char *name, void *_Atomic *cache);

// Whether Java can be called while the process exits. A Java program's own JVM has stopped by then.
EXPORT bool heddle_java_outlives_main(void);
