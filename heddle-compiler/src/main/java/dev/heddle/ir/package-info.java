/** The intermediate representation: types, symbols and function bodies in flat SSA form. */
@NullMarked
package dev.heddle.ir;

import org.jspecify.annotations.NullMarked;
