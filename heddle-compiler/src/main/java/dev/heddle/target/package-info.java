/** GPUs, PTX versions and their features; address spaces, scopes and orderings. */
@NullMarked
package dev.heddle.target;

import org.jspecify.annotations.NullMarked;
