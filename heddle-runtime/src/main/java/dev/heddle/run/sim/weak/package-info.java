/**
 * Weak memory: a load may return any recent value that the PTX memory model still allows. {@link
 * dev.heddle.run.sim.weak.Coherence} has the rules.
 */
@NullMarked
package dev.heddle.run.sim.weak;

import org.jspecify.annotations.NullMarked;
