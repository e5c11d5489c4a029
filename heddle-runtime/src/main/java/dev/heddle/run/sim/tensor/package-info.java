/** Where tensor maps and matrix descriptors put their elements, and the arithmetic on those. */
@NullMarked
package dev.heddle.run.sim.tensor;

import org.jspecify.annotations.NullMarked;
