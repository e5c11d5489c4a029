/** What the tests of several modules share. It is no part of the product. */
@NullMarked
package dev.heddle.testing;

import org.jspecify.annotations.NullMarked;
