/**
 * The PTX memory model's causality order, kept with vector clocks: which accesses precede a
 * thread's next one, through scopes, release and acquire patterns, fences and barriers. The race
 * checker and weak memory both ask it. Start at {@link dev.heddle.run.sim.order.Causality}.
 */
@NullMarked
package dev.heddle.run.sim.order;

import org.jspecify.annotations.NullMarked;
