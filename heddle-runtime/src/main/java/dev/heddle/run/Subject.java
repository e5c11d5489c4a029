package dev.heddle.run;

/**
 * The device and the module whose launch is recorded.
 *
 * @param asLoaded whether every variable is known to have its initial value still
 */
record Subject(
    Backend backend,
    long schedule,
    boolean weakMemory,
    String ptx,
    LoadedModule module,
    boolean asLoaded) {}
