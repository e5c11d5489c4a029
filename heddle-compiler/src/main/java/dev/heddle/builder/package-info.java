/**
 * Builds kernels and device functions in Java, with no LLVM text. Start at {@link
 * dev.heddle.builder.DeviceModule#build}.
 *
 * <p>Misuse throws a {@link dev.heddle.builder.BuildException} from the call that made it. Builders
 * belong to one thread; types, constants and built modules are immutable.
 */
@NullMarked
package dev.heddle.builder;

import org.jspecify.annotations.NullMarked;
