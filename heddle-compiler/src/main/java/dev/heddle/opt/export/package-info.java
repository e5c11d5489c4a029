/** Gives aliases and kernels the forms that PTX has for them. */
@NullMarked
package dev.heddle.opt.export;

import org.jspecify.annotations.NullMarked;
