/** Collections of primitives, which keep boxing off the compile path, and worker threads. */
@NullMarked
package dev.heddle.util;

import org.jspecify.annotations.NullMarked;
