/**
 * What CUDA keeps for a process: contexts, memory, modules and streams, on a simulated GPU. It is
 * the same for the driver and the runtime. A thread holds the monitor of the one {@link
 * dev.heddle.cli.cuda.model.Cuda} while it touches any of it.
 */
@NullMarked
package dev.heddle.cli.cuda.model;

import org.jspecify.annotations.NullMarked;
