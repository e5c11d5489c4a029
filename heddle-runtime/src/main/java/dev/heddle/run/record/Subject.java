package dev.heddle.run.record;

import dev.heddle.run.spi.Backend;
import dev.heddle.run.spi.LoadedModule;

/**
 * The device and the module whose launch is recorded.
 *
 * @param asLoaded whether every variable is known to have its initial value still
 */
public record Subject(
    Backend backend, long schedule, String ptx, LoadedModule module, boolean asLoaded) {}
