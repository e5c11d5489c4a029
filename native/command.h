// What all of Heddle's C libraries need: a way to run the `heddle` command that they belong to.
#pragma once

#define EXPORT __attribute__((visibility("default")))

// Starts `heddle ARGUMENT`. Returns a socket that is its standard input and output, or -1.
int heddle_start(const char *argument);
