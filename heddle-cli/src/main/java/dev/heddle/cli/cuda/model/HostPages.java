package dev.heddle.cli.cuda.model;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.heddle.cli.common.FileErrors;
import dev.heddle.cli.common.UsageException;
import dev.heddle.run.Buffer;
import dev.heddle.run.Device;
import dev.heddle.run.ElementType;
import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableMap;

/** Lets kernels reach all of the process's memory, as a GPU with access to pageable memory does. */
final class HostPages {
  private static final Path MAPS = Path.of("/proc/self/maps");

  private HostPages() {}

  /** Returns new buffers for every readable address that no allocation has. */
  static List<Buffer> map(Device device, NavigableMap<Long, Allocation> allocations) {
    List<Buffer> buffers = new ArrayList<>();
    for (Range range : ranges()) {
      long from = range.start;
      Long first = allocations.floorKey(from);
      for (Allocation taken :
          allocations.subMap(first == null ? from : first, range.end).values()) {
        range.map(device, from, taken.address(), buffers);
        from = Math.max(from, taken.end());
      }
      range.map(device, from, range.end, buffers);
    }
    return buffers;
  }

  /** Reads lines such as {@code 7f00-7f80 rw-p}, and joins neighbours, which an array may span. */
  private static List<Range> ranges() {
    List<Range> ranges = new ArrayList<>();
    for (String line : lines()) {
      int dash = line.indexOf('-');
      int blank = line.indexOf(' ');
      long start = Long.parseUnsignedLong(line, 0, dash, 16);
      long end = Long.parseUnsignedLong(line, dash + 1, blank, 16);
      boolean writable = line.charAt(blank + 2) == 'w';
      if (start > 0 && line.charAt(blank + 1) == 'r') {
        boolean joins =
            !ranges.isEmpty()
                && ranges.getLast().end == start
                && ranges.getLast().writable == writable;
        ranges.add(new Range(joins ? ranges.removeLast().start : start, end, writable));
      }
    }
    return ranges;
  }

  private static List<String> lines() {
    try {
      return Files.readAllLines(MAPS, ISO_8859_1);
    } catch (IOException e) {
      throw new UsageException("--host-pointers cannot read " + MAPS + ": " + FileErrors.reason(e));
    }
  }

  private record Range(long start, long end, boolean writable) {
    void map(Device device, long from, long to, List<Buffer> buffers) {
      if (from < to) {
        MemorySegment bytes = new Pointer(from).bytes(to - from);
        buffers.add(
            device.map("host memory", ElementType.U8, writable ? bytes : bytes.asReadOnly()));
      }
    }
  }
}
