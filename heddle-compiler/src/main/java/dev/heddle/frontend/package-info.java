/** What LLVM IR means, whether it comes from text, from bitcode or from the builder. */
@NullMarked
package dev.heddle.frontend;

import org.jspecify.annotations.NullMarked;
