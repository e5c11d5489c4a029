/** {@code heddle cc}: runs a clang command with Heddle as the back end for device code. */
@NullMarked
package dev.heddle.cli.cc;

import org.jspecify.annotations.NullMarked;
