/** Passes on loads and stores. Each asks the alias analysis what may move. */
@NullMarked
package dev.heddle.opt.memory;

import org.jspecify.annotations.NullMarked;
