/** What the benchmarks share: their command line, the modules, and LLVM's programs. */
@NullMarked
package dev.heddle.bench.common;

import org.jspecify.annotations.NullMarked;
