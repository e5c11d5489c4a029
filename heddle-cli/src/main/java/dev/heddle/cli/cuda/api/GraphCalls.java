package dev.heddle.cli.cuda.api;

import dev.heddle.cli.cuda.model.CaptureMode;
import dev.heddle.cli.cuda.model.Context;
import dev.heddle.cli.cuda.model.Cuda;
import dev.heddle.cli.cuda.model.CudaException;
import dev.heddle.cli.cuda.model.Graph;
import dev.heddle.cli.cuda.model.Pointer;
import dev.heddle.cli.cuda.model.Result;
import dev.heddle.cli.cuda.model.Stream;

/** Graphs that are captured from streams. None can be built node by node. */
record GraphCalls(Cuda cuda) {
  // The values of CUstreamCaptureStatus.
  private static final int NOT_CAPTURING = 0;
  private static final int CAPTURING = 1;
  private static final int SPOILED = 2;

  private static final int UPDATE_INFO_BYTES = 24;
  private static final int TOPOLOGY_CHANGED = 2;

  @Exported("cuStreamBeginCapture")
  void beginGlobal(Stream stream) {
    stream.beginCapture(CaptureMode.GLOBAL, cuda.thread());
  }

  @Exported("cuStreamBeginCapture_v2 cudaStreamBeginCapture")
  void begin(Stream stream, int mode) {
    stream.beginCapture(Call.choose(CaptureMode.values(), mode), cuda.thread());
  }

  @Exported("cuStreamEndCapture cudaStreamEndCapture")
  void end(Stream stream, Pointer out) {
    out.offerLong(0);
    out.offerLong(cuda.handles().of(stream.endCapture()));
  }

  @Exported("cuStreamIsCapturing cudaStreamIsCapturing")
  void status(Stream stream, Pointer out) {
    Graph graph = stream.capture();
    out.setInt(graph == null ? NOT_CAPTURING : graph.isSpoiled() ? SPOILED : CAPTURING);
  }

  @Exported("cuStreamGetCaptureInfo")
  void statusAndId(Stream stream, Pointer out, Pointer id) {
    status(stream, out);
    Graph graph = stream.capture();
    if (graph != null) {
      id.offerLong(cuda.handles().of(graph));
    }
  }

  @Exported("cuStreamGetCaptureInfo_v2 cuStreamGetCaptureInfo_v3 cudaStreamGetCaptureInfo")
  void info(
      Call call,
      Stream stream,
      Pointer out,
      Pointer id,
      Pointer graph,
      Pointer dependencies,
      Pointer sixth,
      Pointer seventh) {
    Pointer count = call.symbol().name().endsWith("_v2") ? sixth : seventh;
    if (stream.capture() != null && !(dependencies.isNull() && count.isNull())) {
      throw CudaException.lacking("the edges of graphs");
    }
    statusAndId(stream, out, id);
    statusAndId(stream, out, graph);
  }

  @SuppressWarnings("EnumOrdinal") // the order is C's
  @Exported("cuThreadExchangeStreamCaptureMode cudaThreadExchangeStreamCaptureMode")
  void exchangeMode(Pointer mode) {
    CaptureMode wanted = Call.choose(CaptureMode.values(), mode.intAt(0));
    mode.setInt(cuda.thread().captureMode.ordinal());
    cuda.thread().captureMode = wanted;
  }

  @Exported("cuGraphGetNodes cudaGraphGetNodes")
  void countNodes(Graph graph, Pointer nodes, Pointer count) {
    if (!nodes.isNull()) {
      throw CudaException.lacking("handles for the nodes of graphs");
    }
    count.setLong(graph.work().size());
  }

  @Exported("cuGraphClone cudaGraphClone")
  void copy(Pointer out, Graph graph) {
    out.setLong(cuda.handles().of(graph.copy()));
  }

  @Exported(
      "cuGraphInstantiate cuGraphInstantiate_v2 cuGraphInstantiateWithFlags cudaGraphInstantiate"
          + " cudaGraphInstantiateWithFlags")
  void instantiate(Context context, Pointer out, Graph graph) {
    out.setLong(context.own(new Graph.Executable(graph)));
  }

  @Exported("cuGraphExecUpdate_v2 cudaGraphExecUpdate")
  void update(Graph.Executable executable, Graph graph, Pointer info) {
    info.bytes(UPDATE_INFO_BYTES).fill((byte) 0);
    if (!executable.update(graph)) {
      info.setInt(TOPOLOGY_CHANGED);
      throw new CudaException(Result.GRAPH_UPDATE_FAILED, "the graph has another shape");
    }
  }

  /** There is nowhere to upload a graph to, so this only checks the handles. */
  @Exported("cuGraphUpload cudaGraphUpload")
  void upload(Graph.Executable executable, Stream stream) {}

  @Exported("cuGraphLaunch cudaGraphLaunch")
  void launch(Graph.Executable executable, Stream stream) {
    executable.launch(stream);
  }

  @Exported("cuGraphExecDestroy cudaGraphExecDestroy")
  void destroyExecutable(Context context, Graph.Executable executable) {
    context.destroy(executable);
  }

  @Exported("cuGraphDestroy cudaGraphDestroy")
  void destroy(Graph graph) {
    cuda.handles().remove(graph);
  }
}
