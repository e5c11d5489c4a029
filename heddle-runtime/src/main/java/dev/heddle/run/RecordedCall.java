package dev.heddle.run;

import java.util.List;

/** A kernel with its shape and the bytes of each argument. */
record RecordedCall(String kernel, Launch launch, List<byte[]> arguments) {}
