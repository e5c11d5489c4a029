package dev.heddle.cli.cuda.api;

import static dev.heddle.cli.cuda.model.CudaException.require;

import dev.heddle.cli.cuda.model.Context;
import dev.heddle.cli.cuda.model.Cuda;
import dev.heddle.cli.cuda.model.CudaException;
import dev.heddle.cli.cuda.model.Library;
import dev.heddle.cli.cuda.model.Pointer;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;

/** The driver's linker. It takes PTX and fat binaries, and its result is PTX, not a cubin. */
record LinkCalls(Cuda cuda) {
  private static final String NAME = "the linked module";

  /** The types of input up to this one are a cubin, PTX and a fat binary. */
  private static final int FAT_BINARY = 2;

  /** A link in progress, which owns its result. */
  record Link(JitOptions options, List<String> inputs, Arena results) {}

  @Exported("cuLinkCreate cuLinkCreate_v2")
  void create(Context context, int count, Pointer keys, Pointer values, Pointer out) {
    JitOptions options = new JitOptions(count, keys, values);
    out.setLong(cuda.handles().of(new Link(options, new ArrayList<>(), Arena.ofAuto())));
  }

  @Exported("cuLinkAddData cuLinkAddData_v2")
  void addData(Link link, int type, Pointer data, long bytes, Pointer name) {
    require(bytes > 0 && bytes < Integer.MAX_VALUE, "the size is out of range");
    MemorySegment code =
        MemorySegment.ofArray(new byte[(int) bytes + 1]).copyFrom(data.bytes(bytes));
    add(link, type, name.isNull() ? "an input" : name.string(), code);
  }

  @Exported("cuLinkAddFile cuLinkAddFile_v2")
  void addFile(Link link, int type, Pointer path) {
    add(link, type, path.string(), ModuleCalls.read(path.string()));
  }

  @Exported("cuLinkComplete")
  void complete(Link link, Pointer out, Pointer bytes) {
    require(!link.inputs.isEmpty(), "the link has no input");
    String ptx = link.options.run(() -> Library.joining(NAME, link.inputs).ptxFor(cuda.gpu()));
    MemorySegment result = link.results.allocateFrom(ptx);
    out.setLong(result.address());
    bytes.offerLong(result.byteSize());
  }

  @Exported("cuLinkDestroy")
  void destroy(Link link) {
    cuda.handles().remove(link);
  }

  private void add(Link link, int type, String name, MemorySegment code) {
    if (type < 0 || type > FAT_BINARY) {
      throw CudaException.lacking("the linking of objects, archives and NVVM IR, such as " + name);
    }
    link.inputs.add(
        link.options.run(() -> Library.copyOf(name, code, cuda.gpu()).ptxFor(cuda.gpu())));
  }
}
