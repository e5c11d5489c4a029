/**
 * Work that threads start and later wait for: bulk copies, and the products of warpgroups and of
 * tensor memory. Addresses are checked at the start, and the work is done as late as it can be.
 */
@NullMarked
package dev.heddle.run.sim.async;

import org.jspecify.annotations.NullMarked;
