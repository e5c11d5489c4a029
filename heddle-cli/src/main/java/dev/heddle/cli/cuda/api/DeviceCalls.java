package dev.heddle.cli.cuda.api;

import static dev.heddle.cli.cuda.model.CudaException.require;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.heddle.cli.cuda.model.Cuda;
import dev.heddle.cli.cuda.model.CudaException;
import dev.heddle.cli.cuda.model.Pointer;
import dev.heddle.cli.cuda.model.Result;
import java.lang.foreign.MemorySegment;

/** Versions, and the one device with its attributes. */
record DeviceCalls(Cuda cuda) {
  /** CUDA 13.0. */
  static final int VERSION = 13000;

  private static final String UUID = "Heddle simulator";
  private static final String BUS = "0000:00:00.0";

  // cudaDeviceProp, which starts with the name.
  private static final int PROPERTIES_UUID = 256;
  private static final int PROPERTIES_MEMORY = 288;
  private static final int PROPERTIES_BYTES = 1008;

  static void check(int device) {
    require(device == 0, Result.INVALID_DEVICE, "the simulator is device 0, and there is no other");
  }

  @Exported("cuInit")
  void initialize(int flags) {
    require(flags == 0, "the flags must be 0");
    cuda.initialize();
  }

  @Exported("cuDriverGetVersion cudaDriverGetVersion cudaRuntimeGetVersion")
  void version(Pointer out) {
    out.setInt(VERSION);
  }

  @Exported("cuDeviceGetCount cudaGetDeviceCount")
  void count(Pointer out) {
    out.setInt(1);
  }

  @Exported("cuDeviceGet")
  void get(Pointer out, int ordinal) {
    check(ordinal);
    out.setInt(0);
  }

  @Exported("cudaGetDevice cudaChooseDevice")
  void current(Pointer out) {
    out.setInt(0);
  }

  @Exported("cudaSetValidDevices")
  void restrict(Pointer devices, int count) {
    require(count >= 0, "the count is negative");
    for (long i = 0; i < count; i++) {
      check(devices.intAt(i * Integer.BYTES));
    }
  }

  @Exported("cuDeviceGetName")
  void name(Pointer out, int room, int device) {
    check(device);
    out.setString(cuda.gpu().deviceName(), room);
  }

  @Exported("cuDeviceGetUuid cuDeviceGetUuid_v2")
  void uuid(Pointer out, int device) {
    check(device);
    out.bytes(UUID.length()).copyFrom(MemorySegment.ofArray(UUID.getBytes(UTF_8)));
  }

  @Exported("cuDeviceGetPCIBusId cudaDeviceGetPCIBusId")
  void bus(Pointer out, int room, int device) {
    check(device);
    out.setString(BUS, room);
  }

  @Exported("cuDeviceGetByPCIBusId cudaDeviceGetByPCIBusId")
  void onBus(Pointer out, Pointer bus) {
    get(out, bus.string().matches("(0+:)?0+:0+(\\.0+)?") ? 0 : -1);
  }

  @Exported("cuDeviceTotalMem_v2")
  void totalMemory(Pointer out, int device) {
    check(device);
    out.setLong(cuda.gpu().memoryBytes());
  }

  @Exported("cuDeviceComputeCapability")
  void capability(Pointer major, Pointer minor, int device) {
    check(device);
    major.setInt(cuda.gpu().architecture / 10);
    minor.setInt(cuda.gpu().architecture % 10);
  }

  @Exported("cuDeviceGetAttribute cudaDeviceGetAttribute")
  void attribute(Pointer out, int attribute, int device) {
    check(device);
    out.setInt(DeviceAttribute.get(attribute, cuda));
  }

  @Exported("cudaGetDeviceProperties")
  void properties(Pointer out, int device) {
    check(device);
    out.bytes(PROPERTIES_BYTES).fill((byte) 0);
    name(out, PROPERTIES_UUID, device);
    uuid(out.plus(PROPERTIES_UUID), device);
    totalMemory(out.plus(PROPERTIES_MEMORY), device);
    DeviceAttribute.fill(out, cuda);
  }

  @Exported("cuDeviceCanAccessPeer cudaDeviceCanAccessPeer")
  void canAccessPeer(Pointer out, int device, int peer) {
    check(device);
    check(peer);
    out.setInt(0);
  }

  @SuppressWarnings("DoNotCallSuggester") // only C calls it
  @Exported(
      "cuCtxEnablePeerAccess cudaDeviceEnablePeerAccess cuDeviceGetP2PAttribute"
          + " cudaDeviceGetP2PAttribute")
  void refusePeer() {
    throw new CudaException(Result.INVALID_DEVICE, "the simulator has no peer");
  }

  @SuppressWarnings("DoNotCallSuggester") // only C calls it
  @Exported("cuCtxDisablePeerAccess cudaDeviceDisablePeerAccess")
  void disablePeer() {
    throw new CudaException(Result.PEER_ACCESS_NOT_ENABLED, "the simulator has no peer");
  }

  /** With no profiler attached, these do nothing on a GPU either. */
  @Exported("cuProfilerStart cuProfilerStop cudaProfilerStart cudaProfilerStop")
  void markProfile() {}
}
