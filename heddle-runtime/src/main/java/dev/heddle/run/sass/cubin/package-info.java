/** Runs ptxas and nvdisasm, and reads what they make. */
@NullMarked
package dev.heddle.run.sass.cubin;

import org.jspecify.annotations.NullMarked;
