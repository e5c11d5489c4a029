/** The device that runs machine code: it loads a cubin into the simulator's memory and machine. */
@NullMarked
package dev.heddle.run.sass;

import org.jspecify.annotations.NullMarked;
