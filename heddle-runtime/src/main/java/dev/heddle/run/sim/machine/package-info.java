/** The state of a launch, from grid to lane, and the scheduling of its warps. */
@NullMarked
package dev.heddle.run.sim.machine;

import org.jspecify.annotations.NullMarked;
