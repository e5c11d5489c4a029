/** Collections of primitives, which keep boxing off the compile path. */
@NullMarked
package dev.heddle.util;

import org.jspecify.annotations.NullMarked;
