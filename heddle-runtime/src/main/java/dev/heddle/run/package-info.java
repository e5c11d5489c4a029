/** Loads PTX and launches its kernels, the same on the CPU simulator and on a GPU. */
@NullMarked
package dev.heddle.run;

import org.jspecify.annotations.NullMarked;
