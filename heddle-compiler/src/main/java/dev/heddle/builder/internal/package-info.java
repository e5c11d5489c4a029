/** Holds a built module, and gives each compilation its own copy. */
@NullMarked
package dev.heddle.builder.internal;

import org.jspecify.annotations.NullMarked;
