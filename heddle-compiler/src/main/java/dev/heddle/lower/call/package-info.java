/** The calling convention: parameters, results, variable arguments and operands of assembly. */
@NullMarked
package dev.heddle.lower.call;

import org.jspecify.annotations.NullMarked;
