package dev.heddle.legalize;

import dev.heddle.analysis.Origins;
import dev.heddle.analysis.PointerUse;
import dev.heddle.analysis.References;
import dev.heddle.analysis.Uses;
import dev.heddle.fold.FoldingBuilder;
import dev.heddle.ir.Access;
import dev.heddle.ir.Body;
import dev.heddle.ir.Builder;
import dev.heddle.ir.Condition;
import dev.heddle.ir.Flag;
import dev.heddle.ir.Function;
import dev.heddle.ir.Global;
import dev.heddle.ir.Initializer;
import dev.heddle.ir.Initializer.Address;
import dev.heddle.ir.IrModule;
import dev.heddle.ir.Op;
import dev.heddle.ir.Type;
import dev.heddle.ir.Variable;
import dev.heddle.rewrite.Bits;
import dev.heddle.rewrite.RegisterTypes;
import dev.heddle.target.AddressSpace;
import dev.heddle.util.IntList;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Takes the addresses of shared variables out of tables that are only read, since no initialiser
 * can hold them. LLVM makes such a table of a {@code switch} over buffers. Each reader supplies
 * them instead:
 *
 * <pre>
 *   table = [&amp;a, &amp;b]            table = [0, 0]
 *   v = load p           =&gt;     v = p == &amp;table[1] ? &amp;b : p == &amp;table[0] ? &amp;a : load p
 * </pre>
 *
 * <p>A reader that is no such load reads a complete copy of the table on the stack.
 */
public final class SharedAddressTables {
  /**
   * A load of a table, or a copy from it.
   *
   * @param onlyHere whether its pointer can be in no other object
   */
  private record Reader(Body body, int instruction, boolean onlyHere) {}

  private final Variable table;
  private final Initializer contents;
  private final List<Address> shared = new ArrayList<>();
  private final List<Address> others = new ArrayList<>();
  private final List<Reader> readers = new ArrayList<>();
  private boolean escapes;

  private SharedAddressTables(Variable table, Initializer contents) {
    this.table = table;
    this.contents = contents;
    for (Address address : contents.addresses()) {
      (isShared(address) ? shared : others).add(address);
    }
  }

  /** A table that is used in any other way stays as it is, for the emitter to refuse. */
  public static void run(IrModule module) {
    Map<Global, SharedAddressTables> tables = new LinkedHashMap<>();
    for (Global global : module.globals()) {
      if (global instanceof Variable variable) {
        Initializer contents = variable.initializer();
        if (contents != null && isCandidate(variable, contents)) {
          tables.put(variable, new SharedAddressTables(variable, contents));
        }
      }
    }
    if (tables.isEmpty()) {
      return;
    }
    for (Global global : module.globals()) {
      if (global instanceof Function function && !function.isDeclaration()) {
        findReaders(function.body(), tables);
      } else {
        References.forEach(global, tables::remove);
      }
    }
    tables.values().forEach(SharedAddressTables::rewrite);
  }

  private static boolean isCandidate(Variable variable, Initializer contents) {
    boolean holdsShared = false;
    for (Address address : contents.addresses()) {
      holdsShared |= isShared(address);
    }
    return holdsShared
        && variable.linkage().isDiscardable()
        && !variable.isRetained()
        && !variable.isExternallyInitialized();
  }

  private static boolean isShared(Address address) {
    return address.target().addressType().space() == AddressSpace.SHARED;
  }

  private static void findReaders(Body body, Map<Global, SharedAddressTables> tables) {
    Uses uses = null;
    for (int leaf = 1; leaf < body.valueCount(); leaf++) {
      SharedAddressTables table =
          body.is(leaf, Op.GLOBAL) ? tables.get(body.payload(leaf, Global.class)) : null;
      if (table != null) {
        uses = uses == null ? new Uses(body) : uses;
        table.follow(body, leaf, uses);
      }
    }
  }

  private void follow(Body body, int leaf, Uses uses) {
    Origins origins = new Origins(body);
    BitSet visited = new BitSet();
    IntList pointers = new IntList();
    pointers.add(leaf);
    while (!pointers.isEmpty()) {
      int pointer = pointers.pop();
      for (int i = 0; i < uses.count(pointer); i++) {
        int user = uses.user(pointer, i);
        boolean first = !visited.get(user);
        visited.set(user);
        if (PointerUse.isStep(body, user) || PointerUse.isMerge(body, user)) {
          if (first) {
            pointers.add(user);
          }
        } else if (!isReader(body, user, pointer)) {
          escapes |= !body.is(user, Op.ICMP);
        } else if (first) {
          readers.add(new Reader(body, user, origins.of(pointer) == leaf));
        }
      }
    }
  }

  private static boolean isReader(Body body, int user, int pointer) {
    boolean copies = body.is(user, Op.MEMCPY) || body.is(user, Op.MEMMOVE);
    return body.is(user, Op.LOAD) || (copies && body.operand(user, 0) != pointer);
  }

  private void rewrite() {
    if (escapes) {
      return;
    }
    table.setInitializer(contents.withAddresses(others));
    for (Reader reader : readers) {
      Builder b = new FoldingBuilder(reader.body);
      if (reader.onlyHere && loadsOnePart(reader.body, reader.instruction)) {
        completeLoad(b, reader.instruction);
      } else {
        redirect(b, reader);
      }
    }
  }

  /** Whether a reader is a load that lies either within one address or outside of all. */
  private boolean loadsOnePart(Body body, int reader) {
    if (!body.is(reader, Op.LOAD) || !body.type(reader).isScalar()) {
      return false;
    }
    long size = body.type(reader).storeSize();
    return size <= Math.min(body.alignment(reader), table.alignment())
        && shared.stream().allMatch(each -> each.offset() % size == 0 && each.size() % size == 0);
  }

  private void completeLoad(Builder b, int load) {
    Body body = b.body();
    b.after(load);
    int pointer = body.operand(load, 0);
    Type type = body.type(load);
    int value =
        contents.withAddresses(others).isZero()
            ? body.zero(type)
            : b.load(type, pointer, body.immediate(load));
    int offset = offsetInTable(b, pointer);
    for (Address address : shared) {
      for (int at = 0; at < address.size(); at += (int) type.storeSize()) {
        int isHere = b.compareWith(Condition.EQ, offset, address.offset() + at);
        value = b.select(isHere, partOf(b, address, at, type), value);
      }
    }
    body.replace(load, value);
  }

  private int offsetInTable(Builder b, int pointer) {
    Body body = b.body();
    if (body.is(pointer, Op.PTR_ADD) && table.equals(body.payload(body.operand(pointer, 0)))) {
      return body.operand(pointer, 1);
    }
    int start = b.cast(Op.SPACE_CAST, body.address(table), body.type(pointer));
    return b.binary(Op.SUB, Bits.of(b, pointer), Bits.of(b, start));
  }

  /** The reader itself stays, since another table may have it too. */
  private void redirect(Builder b, Reader reader) {
    Body body = b.body();
    int index = body.is(reader.instruction, Op.LOAD) ? 0 : 1;
    b.before(reader.instruction);
    int pointer = body.operand(reader.instruction, index);
    int offset = b.resize(offsetInTable(b, pointer), Type.I64, false);
    int source = b.pointerAdd(copyOnStack(b), offset, 0);
    if (!reader.onlyHere) {
      int isHere = b.compareWith(Condition.ULT, offset, table.type().size());
      source = b.select(isHere, source, b.cast(Op.SPACE_CAST, pointer, Type.PTR));
    }
    body.setOperand(reader.instruction, index, source);
    body.setFlags(reader.instruction, body.flags(reader.instruction) & ~Flag.INVARIANT);
  }

  private int copyOnStack(Builder b) {
    long size = table.type().size();
    int alignment = table.alignment();
    int slot = b.alloca(Type.PTR, size, alignment);
    long copy = Access.copy(alignment, alignment);
    b.instruction(Op.MEMCPY, Type.VOID, 0, copy, null, slot, b.body().address(table), b.i64(size));
    for (Address address : shared) {
      int value = partOf(b, address, 0, Type.integer(8L * address.size()));
      long access = Access.aligned(Access.alignmentAt(alignment, address.offset()));
      b.store(b.pointerAt(slot, address.offset()), value, access);
    }
    return slot;
  }

  /** What a load of the type finds so many bytes into an address. */
  private static int partOf(Builder b, Address address, int at, Type type) {
    int pointer = b.pointerAt(b.body().address(address.target()), address.addend());
    pointer = address.generic() ? b.cast(Op.SPACE_CAST, pointer, Type.PTR) : pointer;
    if (at == 0 && b.body().type(pointer) == type) {
      return pointer;
    }
    int bits = b.resize(Bits.of(b, pointer), Type.integer(8L * address.size()), false);
    return b.reinterpret(Bits.field(b, bits, 8 * at, RegisterTypes.bitsOf(type)), type);
  }
}
