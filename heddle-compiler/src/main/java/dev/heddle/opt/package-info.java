/** The optimiser. Its passes stand in the packages below, and {@code pipeline} runs them. */
@NullMarked
package dev.heddle.opt;

import org.jspecify.annotations.NullMarked;
