/** Constant folding and local simplification, shared by every stage that builds instructions. */
@NullMarked
package dev.heddle.fold;

import org.jspecify.annotations.NullMarked;
