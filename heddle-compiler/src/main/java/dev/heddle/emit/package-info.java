/**
 * Prints lowered IR as PTX. {@code Emitter} arranges the module, and {@code Streamer} spells every
 * directive. For each function, {@code Selector} first rewrites the body until one instruction of
 * the IR is one of PTX, {@code Registers} and {@code Frame} give values their homes, and {@code
 * FunctionPrinter} prints it into a buffer of its own.
 */
@NullMarked
package dev.heddle.emit;

import org.jspecify.annotations.NullMarked;
