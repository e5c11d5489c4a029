/** Loads what a module reaches, and resolves its declarations from libraries. */
@NullMarked
package dev.heddle.link;

import org.jspecify.annotations.NullMarked;
