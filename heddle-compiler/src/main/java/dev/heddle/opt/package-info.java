/** The optimiser. {@code Pipeline} lists the passes, which stand in the packages below. */
@NullMarked
package dev.heddle.opt;

import org.jspecify.annotations.NullMarked;
