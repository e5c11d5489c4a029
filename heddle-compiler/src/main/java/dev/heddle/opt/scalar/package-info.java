/**
 * Passes on values: simplification, value numbering, dead code, division and address arithmetic.
 */
@NullMarked
package dev.heddle.opt.scalar;

import org.jspecify.annotations.NullMarked;
