/** Orders the blocks, and gives each value a register and each stack slot a variable. */
@NullMarked
package dev.heddle.emit.storage;

import org.jspecify.annotations.NullMarked;
