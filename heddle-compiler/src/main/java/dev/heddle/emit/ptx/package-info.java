/** The words of PTX: directives, names, parameter slots, register classes and type modifiers. */
@NullMarked
package dev.heddle.emit.ptx;

import org.jspecify.annotations.NullMarked;
