/** Finds the PTX in what programs give to CUDA: text, fat binaries and their wrappers. */
@NullMarked
package dev.heddle.cli.cuda.image;

import org.jspecify.annotations.NullMarked;
