/** Errors in the input, and the places that they name. */
@NullMarked
package dev.heddle.diag;

import org.jspecify.annotations.NullMarked;
