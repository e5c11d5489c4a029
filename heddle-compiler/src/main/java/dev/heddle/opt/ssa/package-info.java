/** What the passes that copy or move code share: cloning, SSA construction and size estimates. */
@NullMarked
package dev.heddle.opt.ssa;

import org.jspecify.annotations.NullMarked;
