/** Reads PTX text into declarations and statements, and knows nothing of what they do. */
@NullMarked
package dev.heddle.run.sim.ptx;

import org.jspecify.annotations.NullMarked;
