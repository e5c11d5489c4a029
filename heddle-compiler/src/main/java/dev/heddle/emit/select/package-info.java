/** Rewrites a body until one instruction of the IR is one of PTX. */
@NullMarked
package dev.heddle.emit.select;

import org.jspecify.annotations.NullMarked;
