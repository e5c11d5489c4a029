/** The {@code heddle run} and {@code heddle replay} commands. */
@NullMarked
package dev.heddle.cli.run;

import org.jspecify.annotations.NullMarked;
