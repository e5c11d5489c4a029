/** What the simulator and the CUDA driver implement for the launch API. */
@NullMarked
package dev.heddle.run.spi;

import org.jspecify.annotations.NullMarked;
