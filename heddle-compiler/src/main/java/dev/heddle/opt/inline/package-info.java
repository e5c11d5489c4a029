/** Inlining, and the attributes that callers learn from a callee's body. */
@NullMarked
package dev.heddle.opt.inline;

import org.jspecify.annotations.NullMarked;
