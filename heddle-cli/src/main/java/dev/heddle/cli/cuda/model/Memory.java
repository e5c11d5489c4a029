package dev.heddle.cli.cuda.model;

import static dev.heddle.cli.cuda.model.CudaException.require;

import dev.heddle.run.Buffer;
import dev.heddle.run.Device;
import dev.heddle.run.DeviceException;
import dev.heddle.run.ElementType;
import java.lang.foreign.MemorySegment;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;

/**
 * The one address space of device and host. Device memory has addresses at which the process has
 * nothing, so a program that touches it crashes as it would with a GPU.
 */
public final class Memory {
  private final Device device;
  private final long capacity;
  private final boolean hostPointers;
  private final NavigableMap<Long, Allocation> allocations = new TreeMap<>();
  private final Map<Allocation, Pool> pools = new HashMap<>();
  private final Pool defaultPool = new Pool();
  private Pool currentPool = defaultPool;
  private long used;
  private long lastId;
  private long named;

  Memory(Device device, long capacity, boolean hostPointers) {
    this.device = device;
    this.capacity = capacity;
    this.hostPointers = hostPointers;
  }

  public long freeBytes() {
    return capacity - used;
  }

  /** Returns whether kernels can reach all of the process's memory. */
  public boolean takesHostPointers() {
    return hostPointers;
  }

  public Pool defaultPool() {
    return defaultPool;
  }

  public Pool currentPool() {
    return currentPool;
  }

  public void setCurrentPool(Pool pool) {
    currentPool = pool;
  }

  /** Allocates zeroed device, managed or pinned memory. No bytes give the address 0. */
  public long allocate(Allocation.Kind kind, long bytes, Context owner, int flags) {
    if (bytes == 0) {
      return 0;
    }
    boolean onDevice = kind == Allocation.Kind.DEVICE;
    long room = onDevice ? freeBytes() : capacity;
    require(bytes > 0 && bytes <= room, Result.OUT_OF_MEMORY, "the device has too little memory");
    Buffer buffer = onDevice ? allocateOnDevice(bytes) : allocateOnHost(bytes);
    used += onDevice ? bytes : 0;
    return add(kind, buffer, owner, flags).address();
  }

  public long allocateFrom(Pool pool, long bytes, Context owner) {
    long address = allocate(Allocation.Kind.DEVICE, bytes, owner, 0);
    if (address != 0) {
      pools.put(get(address), pool);
      pool.count(bytes);
    }
    return address;
  }

  /** Lets kernels reach some of the program's own memory. */
  public void register(long address, long bytes, boolean readOnly, Context owner, int flags) {
    require(bytes > 0 && Libc.isMapped(address, bytes), "the process has no such memory");
    Map.Entry<Long, Allocation> below = allocations.lowerEntry(address + bytes);
    require(
        below == null || below.getValue().end() <= address,
        Result.ALREADY_REGISTERED,
        "the memory overlaps an allocation");
    MemorySegment host = new Pointer(address).bytes(bytes);
    Buffer buffer = device.map(nextName(), ElementType.U8, readOnly ? host.asReadOnly() : host);
    add(Allocation.Kind.REGISTERED, buffer, owner, flags);
  }

  Allocation add(Allocation.Kind kind, Buffer buffer, Context owner, int flags) {
    Allocation allocation = new Allocation(kind, buffer, owner, flags, ++lastId);
    allocations.put(buffer.address(), allocation);
    return allocation;
  }

  /** Returns the allocation that holds an address. */
  public Optional<Allocation> find(long address) {
    return Optional.ofNullable(allocations.floorEntry(address))
        .map(Map.Entry::getValue)
        .filter(allocation -> address < allocation.end());
  }

  public Allocation get(long address) {
    return find(address).orElseThrow(() -> notAllocated(address));
  }

  /** Returns the allocation of one of these kinds that starts at an address. */
  public Optional<Allocation> startingAt(long address, Allocation.Kind... kinds) {
    return Optional.ofNullable(allocations.get(address))
        .filter(allocation -> List.of(kinds).contains(allocation.kind()));
  }

  public Optional<Pool> poolOf(Allocation allocation) {
    return Optional.ofNullable(pools.get(allocation));
  }

  public void free(Allocation allocation) {
    if (!allocations.remove(allocation.address(), allocation)) {
      return;
    }
    allocation.buffer().close();
    poolOf(allocation).ifPresent(pool -> pool.count(-allocation.bytes()));
    pools.remove(allocation);
    switch (allocation.kind()) {
      case DEVICE -> used -= allocation.bytes();
      case MANAGED, PINNED -> Libc.free(allocation.address());
      case VARIABLE, REGISTERED -> {}
    }
  }

  void freeAllOf(Context context) {
    allocations.values().stream()
        .filter(allocation -> allocation.owner().equals(context))
        .toList()
        .forEach(this::free);
  }

  /**
   * Returns some bytes for a copy or a fill.
   *
   * @param onDevice whether they must be memory that kernels can reach
   */
  public Span span(long address, long bytes, boolean onDevice) {
    Optional<Allocation> found = find(address);
    if (found.isPresent()) {
      Allocation allocation = found.get();
      require(
          bytes >= 0 && bytes <= allocation.end() - address, "the bytes pass the allocation's end");
      return new Span.OnDevice(allocation.buffer().slice(address - allocation.address(), bytes));
    }
    if ((onDevice && !hostPointers) || !Libc.isMapped(address, bytes)) {
      throw notAllocated(address);
    }
    return new Span.Pageable(new Pointer(address).bytes(bytes));
  }

  /** Maps the rest of the process's memory for one launch, if that has been asked for. */
  List<Buffer> mapHostPages() {
    return hostPointers ? HostPages.map(device, allocations) : List.of();
  }

  public static CudaException notAllocated(long address) {
    return new CudaException(
        Result.INVALID_VALUE, "0x" + Long.toHexString(address) + " is no suitable allocation");
  }

  private Buffer allocateOnDevice(long bytes) {
    try {
      return device.allocate(nextName(), ElementType.U8, bytes);
    } catch (DeviceException e) {
      throw new CudaException(
          Result.OUT_OF_MEMORY, String.valueOf(e.getMessage()), CudaException.Gravity.SHOWN);
    }
  }

  private Buffer allocateOnHost(long bytes) {
    Pointer host = new Pointer(Libc.allocate(bytes));
    require(!host.isNull(), Result.OUT_OF_MEMORY, "the host has too little memory");
    return device.map(nextName(), ElementType.U8, host.bytes(bytes));
  }

  private String nextName() {
    return "allocation " + ++named;
  }
}
