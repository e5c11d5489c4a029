/** Which passes there are, and in what order they run. */
@NullMarked
package dev.heddle.pipeline;

import org.jspecify.annotations.NullMarked;
