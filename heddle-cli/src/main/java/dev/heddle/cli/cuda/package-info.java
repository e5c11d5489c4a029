/** {@code heddle exec}, which runs a CUDA program on the simulator. */
@NullMarked
package dev.heddle.cli.cuda;

import org.jspecify.annotations.NullMarked;
