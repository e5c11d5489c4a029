/** What each PTX instruction means. A family of instructions decodes statements into closures. */
@NullMarked
package dev.heddle.run.sim.isa;

import org.jspecify.annotations.NullMarked;
