/** Runs kernels from Heddle's PTX and from LLVM's, and compares their results and their work. */
@NullMarked
package dev.heddle.bench.kernels;

import org.jspecify.annotations.NullMarked;
