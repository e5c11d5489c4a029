/** What LLVM IR means, whichever of its two forms it is read from. */
@NullMarked
package dev.heddle.read.shared;

import org.jspecify.annotations.NullMarked;
