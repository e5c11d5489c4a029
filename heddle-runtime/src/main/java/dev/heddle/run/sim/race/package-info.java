/** Finds data races: conflicting accesses that the causality order leaves unordered. */
@NullMarked
package dev.heddle.run.sim.race;

import org.jspecify.annotations.NullMarked;
