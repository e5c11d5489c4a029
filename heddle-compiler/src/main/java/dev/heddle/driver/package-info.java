/** Runs the stages of one compilation in order. */
@NullMarked
package dev.heddle.driver;

import org.jspecify.annotations.NullMarked;
