// A failed expectation prints its line, and ends the program with status 2.
#pragma once
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define EXPECT(holds) ((holds) ? (void)0 : (fprintf(stderr, "line %d: %s\n", __LINE__, #holds), exit(2)))
#define OK(call) EXPECT((call) == 0)
