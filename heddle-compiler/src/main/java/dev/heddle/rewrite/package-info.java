/**
 * What expansion and lowering share: a walk that replaces instructions, and ways to build with
 * bits, floats and memory.
 */
@NullMarked
package dev.heddle.rewrite;

import org.jspecify.annotations.NullMarked;
