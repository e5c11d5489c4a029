/** Gives constructors, aliases and called kernels the forms that PTX has, at every level. */
@NullMarked
package dev.heddle.legalize;

import org.jspecify.annotations.NullMarked;
