/** Passes that move stack slots and aggregates into registers. */
@NullMarked
package dev.heddle.opt.slots;

import org.jspecify.annotations.NullMarked;
