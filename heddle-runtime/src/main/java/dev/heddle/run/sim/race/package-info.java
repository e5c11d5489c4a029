/** Finds data races by tracking the PTX memory model's causality order with vector clocks. */
@NullMarked
package dev.heddle.run.sim.race;

import org.jspecify.annotations.NullMarked;
