package dev.heddle.emit.ptx;

import dev.heddle.target.Settings;
import dev.heddle.target.Target;

/**
 * What all functions of a module share while they are printed. None of it changes.
 *
 * @param openCl whether textures and samplers are OpenCL's, which are independent of each other
 */
public record ModuleContext(Target target, Settings settings, Names names, boolean openCl) {}
