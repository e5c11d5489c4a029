/** The CPU simulator: a strict PTX machine behind the device interface. */
@NullMarked
package dev.heddle.run.sim;

import org.jspecify.annotations.NullMarked;
