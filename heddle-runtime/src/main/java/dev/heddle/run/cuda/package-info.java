/** Runs kernels on a GPU, through the CUDA driver API and {@code java.lang.foreign}. */
@NullMarked
package dev.heddle.run.cuda;

import org.jspecify.annotations.NullMarked;
