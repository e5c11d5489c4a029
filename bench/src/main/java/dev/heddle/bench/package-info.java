/** Benchmarks of the compiler and the simulator. */
@NullMarked
package dev.heddle.bench;

import org.jspecify.annotations.NullMarked;
