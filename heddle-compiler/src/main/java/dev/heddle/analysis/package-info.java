/** Facts about a function body, computed on demand and valid until the body changes. */
@NullMarked
package dev.heddle.analysis;

import org.jspecify.annotations.NullMarked;
