/** Passes that simplify control flow. */
@NullMarked
package dev.heddle.opt.flow;

import org.jspecify.annotations.NullMarked;
