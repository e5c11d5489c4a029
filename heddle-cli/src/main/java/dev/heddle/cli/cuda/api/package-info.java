/**
 * The functions of {@code libcuda.so.1} and {@code libcudart.so.13}. Each is a method with {@link
 * dev.heddle.cli.cuda.api.Exported}, which reads its C arguments and leaves the work to the model.
 */
@NullMarked
package dev.heddle.cli.cuda.api;

import org.jspecify.annotations.NullMarked;
