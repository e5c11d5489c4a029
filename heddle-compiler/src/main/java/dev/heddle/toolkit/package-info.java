/** Finds the CUDA toolkit's libdevice and ptxas, and runs ptxas. */
@NullMarked
package dev.heddle.toolkit;

import org.jspecify.annotations.NullMarked;
