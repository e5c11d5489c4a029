/** Passes on the symbols of a whole module. */
@NullMarked
package dev.heddle.opt.globals;

import org.jspecify.annotations.NullMarked;
