/** The table of {@code llvm.nvvm} intrinsics: how a call of each becomes IR, and then PTX. */
@NullMarked
package dev.heddle.intrinsic;

import org.jspecify.annotations.NullMarked;
