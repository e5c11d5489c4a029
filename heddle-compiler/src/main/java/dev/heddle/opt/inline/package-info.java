/** Inlining, and what else needs the call graph. */
@NullMarked
package dev.heddle.opt.inline;

import org.jspecify.annotations.NullMarked;
