/** What all commands share: words, compile options, streams and output files. */
@NullMarked
package dev.heddle.cli.common;

import org.jspecify.annotations.NullMarked;
