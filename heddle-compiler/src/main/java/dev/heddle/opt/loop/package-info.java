/** Loop passes. */
@NullMarked
package dev.heddle.opt.loop;

import org.jspecify.annotations.NullMarked;
