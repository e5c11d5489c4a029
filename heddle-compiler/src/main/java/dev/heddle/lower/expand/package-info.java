/** Expands generic intrinsics and calls routines, before linking and optimisation. */
@NullMarked
package dev.heddle.lower.expand;

import org.jspecify.annotations.NullMarked;
