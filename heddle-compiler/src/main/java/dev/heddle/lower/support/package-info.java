/**
 * What the steps of lowering share: their walk over a body, and ways to build with bits, floats and
 * memory.
 */
@NullMarked
package dev.heddle.lower.support;

import org.jspecify.annotations.NullMarked;
