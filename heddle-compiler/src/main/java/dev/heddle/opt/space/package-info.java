/** Inference of address spaces for generic pointers. */
@NullMarked
package dev.heddle.opt.space;

import org.jspecify.annotations.NullMarked;
