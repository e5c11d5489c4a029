/** Saves a launch with its memory in a folder, and runs it again from there. */
@NullMarked
package dev.heddle.run.record;

import org.jspecify.annotations.NullMarked;
