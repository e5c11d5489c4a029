/**
 * The Java side of {@code native/jvm.c}, by which a C library runs Java in its program's process.
 */
@NullMarked
package dev.heddle.cli.doorway;

import org.jspecify.annotations.NullMarked;
