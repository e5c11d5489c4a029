#include "factor.h"

__device__ float factor(int index) { return exp2f(index); }
