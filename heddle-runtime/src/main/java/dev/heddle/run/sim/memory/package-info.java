/** Simulated memory: one bounded region for each variable, and the addresses that they get. */
@NullMarked
package dev.heddle.run.sim.memory;

import org.jspecify.annotations.NullMarked;
