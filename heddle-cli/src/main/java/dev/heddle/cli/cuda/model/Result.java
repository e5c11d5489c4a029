package dev.heddle.cli.cuda.model;

import dev.heddle.run.Fault;

/**
 * The codes that calls return. The runtime's are the driver's, but for a few that tell more. The
 * words are CUDA's own, because programs and their tests match them.
 */
public enum Result {
  SUCCESS(0, "no error"),
  INVALID_VALUE(1, "invalid argument"),
  OUT_OF_MEMORY(2, "out of memory"),
  NOT_INITIALIZED(3, "initialization error"),
  INVALID_CONFIGURATION(1, 9, "invalid configuration argument"),
  INVALID_PITCH(1, 12, "invalid pitch argument"),
  INVALID_SYMBOL(500, 13, "invalid device symbol"),
  INVALID_DIRECTION(1, 21, "invalid copy direction for memcpy"),
  MISSING_CONFIGURATION(1, 52, "__global__ function call is not configured"),
  INVALID_FUNCTION(400, 98, "invalid device function"),
  INVALID_DEVICE(101, "invalid device ordinal"),
  INVALID_IMAGE(200, "device kernel image is invalid"),
  INVALID_CONTEXT(201, "invalid device context"),
  NO_BINARY_FOR_GPU(209, "no kernel image is available for execution on the device"),
  UNSUPPORTED_LIMIT(215, "limit is not supported on this architecture"),
  INVALID_PTX(218, "a PTX JIT compilation failed"),
  FILE_NOT_FOUND(301, "file not found"),
  INVALID_HANDLE(400, "invalid resource handle"),
  ILLEGAL_STATE(401, "the operation cannot be performed in the present state"),
  NOT_FOUND(500, "named symbol not found"),
  NOT_READY(600, "device not ready"),
  ILLEGAL_ADDRESS(700, "an illegal memory access was encountered"),
  LAUNCH_TIMEOUT(702, "the launch timed out and was terminated"),
  PEER_ACCESS_NOT_ENABLED(705, "peer access has not been enabled"),
  CONTEXT_IS_DESTROYED(709, "context is destroyed"),
  ASSERT(710, "device-side assert triggered"),
  ALREADY_REGISTERED(712, "part or all of the requested memory range is already mapped"),
  NOT_REGISTERED(713, "pointer does not correspond to a registered memory region"),
  ILLEGAL_INSTRUCTION(715, "an illegal instruction was encountered"),
  MISALIGNED_ADDRESS(716, "misaligned address"),
  LAUNCH_FAILED(719, "unspecified launch failure"),
  COOPERATIVE_LAUNCH_TOO_LARGE(720, "too many blocks in cooperative launch"),
  NOT_SUPPORTED(801, "operation not supported"),
  CAPTURE_UNSUPPORTED(900, "operation not permitted when stream is capturing"),
  CAPTURE_INVALIDATED(901, "operation failed due to a previous error during capture"),
  CAPTURE_MERGE(902, "operation would result in a merge of separate capture sequences"),
  CAPTURE_UNMATCHED(903, "capture was not ended in the same stream as it began"),
  CAPTURE_UNJOINED(904, "capturing stream has unjoined work"),
  CAPTURE_ISOLATION(905, "dependency created on uncaptured work in another stream"),
  CAPTURE_IMPLICIT(
      906, "operation would make the legacy stream depend on a capturing blocking stream"),
  CAPTURED_EVENT(907, "operation not permitted on an event last recorded in a capturing stream"),
  GRAPH_UPDATE_FAILED(910, "the graph update was not performed"),
  INVALID_CLUSTER_SIZE(912, "a kernel launch error has occurred due to cluster misconfiguration"),
  UNKNOWN(999, "unknown error");

  private final int driverCode;
  private final int runtimeCode;
  private final String description;

  Result(int code, String description) {
    this(code, code, description);
  }

  Result(int driverCode, int runtimeCode, String description) {
    this.driverCode = driverCode;
    this.runtimeCode = runtimeCode;
    this.description = description;
  }

  /** Returns what a GPU says of such a fault. */
  static Result of(Fault.Kind fault) {
    return switch (fault) {
      case OUT_OF_BOUNDS, READ_ONLY -> ILLEGAL_ADDRESS;
      case MISALIGNED -> MISALIGNED_ADDRESS;
      case ASSERTION -> ASSERT;
      case DEADLOCK, LIMIT -> LAUNCH_TIMEOUT;
      case UNSUPPORTED, DIVERGENCE -> ILLEGAL_INSTRUCTION;
      case TRAP, OTHER -> LAUNCH_FAILED;
    };
  }

  /** Returns the {@code cudaError_t}, or else the {@code CUresult}. */
  public int code(boolean runtime) {
    return runtime ? runtimeCode : driverCode;
  }

  public String description() {
    return description;
  }
}
