/** The comparison of compile times with LLVM's. */
@NullMarked
package dev.heddle.bench.compare;

import org.jspecify.annotations.NullMarked;
