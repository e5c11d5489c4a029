package dev.heddle.run.record;

import dev.heddle.run.Launch;
import java.util.List;

/** A kernel with its shape and the bytes of each argument. */
public record Call(String kernel, Launch launch, List<byte[]> arguments) {}
