/** Expands generic intrinsics and calls routines, before linking and optimisation. */
@NullMarked
package dev.heddle.expand;

import org.jspecify.annotations.NullMarked;
