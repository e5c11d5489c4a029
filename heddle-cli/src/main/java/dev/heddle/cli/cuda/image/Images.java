package dev.heddle.cli.cuda.image;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_INT_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_LONG_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_SHORT_UNALIGNED;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;

/**
 * Reads the code that a program hands to CUDA. Damage is an {@link IllegalArgumentException} or an
 * {@link IndexOutOfBoundsException}.
 *
 * <p>A fat binary is a header and then entries, each with a header and a payload. NVIDIA does not
 * document it; the fields below are those that {@code fatbinary} writes.
 */
@SuppressWarnings("restricted")
public final class Images {
  private static final int ELF_MAGIC = 0x464c457f;

  // The wrapper of fatbinary_section.h, through which compilers register their code.
  private static final int WRAPPER_MAGIC = 0x466243b1;
  private static final int WRAPPER_VERSION = 4;
  private static final int WRAPPER_DATA = 8;
  private static final int WRAPPER_INPUTS = 16;
  private static final int LINKED_VERSION = 2;

  private static final int FAT_MAGIC = 0xba55ed50;
  private static final int FAT_HEADER_BYTES = 6;
  private static final int FAT_BYTES = 8;

  private static final int ENTRY_HEADER_BYTES = 4;
  private static final int ENTRY_BYTES = 8;
  private static final int ENTRY_COMPRESSED_BYTES = 16;
  private static final int ENTRY_ARCHITECTURE = 28;
  private static final int ENTRY_FLAGS = 40;
  private static final int ENTRY_PLAIN_BYTES = 56;
  private static final int LEAST_ENTRY_HEADER_BYTES = 48;
  private static final short KIND_PTX = 1;

  private static final int LZ4 = 1 << 13;
  private static final int ZSTD = 1 << 15;
  private static final int ONE_GPU = 1 << 20;
  private static final int FAMILY = 1 << 21;

  private Images() {}

  /** Returns each separately compiled unit's PTX, for every GPU that it has some for. */
  public static List<List<PtxImage>> unitsOf(MemorySegment code) {
    int magic = code.byteSize() < Integer.BYTES ? 0 : code.get(JAVA_INT_UNALIGNED, 0);
    return switch (magic) {
      case WRAPPER_MAGIC -> unwrap(code);
      case FAT_MAGIC -> List.of(entriesOf(code));
      case ELF_MAGIC -> List.of(List.of());
      default -> List.of(List.of(PtxImage.of(code.getString(0))));
    };
  }

  /** The device linker's own result is machine code, but the wrapper also lists its inputs. */
  private static List<List<PtxImage>> unwrap(MemorySegment wrapper) {
    if (wrapper.get(JAVA_INT_UNALIGNED, WRAPPER_VERSION) != LINKED_VERSION) {
      return List.of(entriesOf(follow(wrapper, WRAPPER_DATA)));
    }
    List<List<PtxImage>> units = new ArrayList<>();
    MemorySegment inputs = follow(wrapper, WRAPPER_INPUTS);
    for (long at = 0; inputs.get(JAVA_LONG_UNALIGNED, at) != 0; at += Long.BYTES) {
      units.add(entriesOf(follow(inputs, at)));
    }
    return units;
  }

  private static MemorySegment follow(MemorySegment holder, long offset) {
    long address = holder.get(JAVA_LONG_UNALIGNED, offset);
    return MemorySegment.ofAddress(address).reinterpret(address == 0 ? 0 : Long.MAX_VALUE);
  }

  private static List<PtxImage> entriesOf(MemorySegment fat) {
    if (fat.get(JAVA_INT_UNALIGNED, 0) != FAT_MAGIC) {
      return List.of();
    }
    MemorySegment rest =
        fat.asSlice(
            fat.get(JAVA_SHORT_UNALIGNED, FAT_HEADER_BYTES),
            fat.get(JAVA_LONG_UNALIGNED, FAT_BYTES));
    List<PtxImage> images = new ArrayList<>();
    while (rest.byteSize() > 0) {
      int headerBytes = rest.get(JAVA_INT_UNALIGNED, ENTRY_HEADER_BYTES);
      if (headerBytes < LEAST_ENTRY_HEADER_BYTES) {
        throw new IllegalArgumentException("an entry's header has " + headerBytes + " bytes");
      }
      MemorySegment payload = rest.asSlice(headerBytes, rest.get(JAVA_LONG_UNALIGNED, ENTRY_BYTES));
      if (rest.get(JAVA_SHORT_UNALIGNED, 0) == KIND_PTX) {
        images.add(imageOf(rest.asSlice(0, headerBytes), payload));
      }
      rest = rest.asSlice(headerBytes + payload.byteSize());
    }
    return images;
  }

  private static PtxImage imageOf(MemorySegment header, MemorySegment payload) {
    int flags = header.get(JAVA_INT_UNALIGNED, ENTRY_FLAGS);
    String suffix = (flags & ONE_GPU) != 0 ? "a" : (flags & FAMILY) != 0 ? "f" : "";
    int architecture = header.get(JAVA_INT_UNALIGNED, ENTRY_ARCHITECTURE);
    return new PtxImage(architecture, suffix, () -> textOf(header, flags, payload));
  }

  private static String textOf(MemorySegment header, int flags, MemorySegment payload) {
    byte[] bytes;
    if ((flags & (LZ4 | ZSTD)) == 0) {
      bytes = payload.toArray(JAVA_BYTE);
    } else {
      int stored = header.get(JAVA_INT_UNALIGNED, ENTRY_COMPRESSED_BYTES);
      Compression method = (flags & ZSTD) != 0 ? Compression.ZSTD : Compression.LZ4;
      bytes =
          method.expand(
              payload.asSlice(0, stored).toArray(JAVA_BYTE),
              header.get(JAVA_INT_UNALIGNED, ENTRY_PLAIN_BYTES));
    }
    return new String(bytes, UTF_8).split("\0", 2)[0];
  }
}
