/** The kit: a folder that takes the suites and the kernels to a machine with a GPU. */
@NullMarked
package dev.heddle.bench.gpu;

import org.jspecify.annotations.NullMarked;
