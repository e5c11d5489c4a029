// A `heddle` process that works for this program, for jobs that need none of the program's memory.
//
// A JVM inside the program would not survive fork, and would take over its signal handlers. The
// companion serves the program's threads and forked children alike, and ends when they all have. If
// Heddle's background compiler is running, that is the companion, and it is warm from the start.
#pragma once

#include <stdbool.h>

// Connects to `heddle COMMAND`, and starts it unless it answers. Returns the socket, or -1.
int companion_connect(const char *command);

// Whether to repeat a transfer on that socket which has just failed. After a long silence this first
// checks on the companion, so that the next transfer fails for good if it was stuck.
bool companion_may_retry(const char *command);
