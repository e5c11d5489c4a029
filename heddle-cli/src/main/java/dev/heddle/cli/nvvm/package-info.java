/** What is behind {@code libnvvm.so}: NVIDIA's options, defaults, linking and error codes. */
@NullMarked
package dev.heddle.cli.nvvm;

import org.jspecify.annotations.NullMarked;
