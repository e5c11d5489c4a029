/** Finds the CUDA toolkit's libdevice and programs, and runs those. */
@NullMarked
package dev.heddle.toolkit;

import org.jspecify.annotations.NullMarked;
