/** Binary floating-point formats, and arithmetic that is exact in every rounding mode. */
@NullMarked
package dev.heddle.run.sim.number;

import org.jspecify.annotations.NullMarked;
