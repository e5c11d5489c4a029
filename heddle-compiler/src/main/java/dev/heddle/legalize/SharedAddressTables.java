package dev.heddle.legalize;

import dev.heddle.analysis.Addresses;
import dev.heddle.analysis.References;
import dev.heddle.analysis.Uses;
import dev.heddle.fold.FoldingBuilder;
import dev.heddle.ir.Access;
import dev.heddle.ir.Body;
import dev.heddle.ir.Builder;
import dev.heddle.ir.Condition;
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
 */
public final class SharedAddressTables {
  /** A load of a table, or a copy from it. */
  private record Reader(Body body, int instruction) {}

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
    BitSet visited = new BitSet();
    IntList pointers = new IntList();
    pointers.add(leaf);
    while (!pointers.isEmpty()) {
      int pointer = pointers.pop();
      for (int i = 0; i < uses.count(pointer); i++) {
        int user = uses.user(pointer, i);
        Op op = body.op(user);
        boolean first = !visited.get(user);
        visited.set(user);
        if (op == Op.PTR_ADD || op == Op.SPACE_CAST || op == Op.PHI || op == Op.SELECT) {
          if (first) {
            pointers.add(user);
          }
        } else if (!isReader(body, user, pointer)) {
          escapes |= op != Op.ICMP;
        } else if (first) {
          readers.add(new Reader(body, user));
        }
      }
    }
  }

  /** A reader must take each address whole: as one scalar, or in a copy from a known place. */
  private boolean isReader(Body body, int user, int pointer) {
    if (body.is(user, Op.LOAD)) {
      Type type = body.type(user);
      return type.isScalar() && !type.isFloat() && type.storeSize() == shared.getFirst().size();
    }
    return body.is(user, Op.MEMCPY)
        && body.operand(user, 0) != pointer
        && body.isConstant(body.operand(user, 2))
        && table.equals(body.payload(Addresses.base(body, pointer)));
  }

  private void rewrite() {
    if (escapes || shared.stream().anyMatch(each -> each.size() != shared.getFirst().size())) {
      return;
    }
    table.setInitializer(contents.withAddresses(others));
    for (Reader reader : readers) {
      Builder b = new FoldingBuilder(reader.body);
      b.after(reader.instruction);
      if (reader.body.is(reader.instruction, Op.LOAD)) {
        completeLoad(b, reader.instruction);
      } else {
        completeCopy(b, reader.instruction);
      }
    }
  }

  private void completeLoad(Builder b, int load) {
    Body body = b.body();
    int pointer = body.operand(load, 0);
    Type type = body.type(load);
    boolean onlyHere =
        body.is(pointer, Op.PTR_ADD) && table.equals(body.payload(body.operand(pointer, 0)));
    int value =
        onlyHere && contents.withAddresses(others).isZero()
            ? body.zero(type)
            : b.load(type, pointer, body.immediate(load));
    int offset = onlyHere ? body.operand(pointer, 1) : offsetInTable(b, pointer);
    for (Address address : shared) {
      int isHere = b.compareWith(Condition.EQ, offset, address.offset());
      value = b.select(isHere, valueOf(b, address, type), value);
    }
    body.replace(load, value);
  }

  private int offsetInTable(Builder b, int pointer) {
    int start = b.cast(Op.SPACE_CAST, b.body().address(table), b.body().type(pointer));
    return b.binary(Op.SUB, Bits.of(b, pointer), Bits.of(b, start));
  }

  private void completeCopy(Builder b, int copy) {
    Body body = b.body();
    long start = Addresses.offset(body, body.operand(copy, 1));
    for (Address address : shared) {
      long at = address.offset() - start;
      if (at >= 0 && at + address.size() <= body.immediate(body.operand(copy, 2))) {
        int value = valueOf(b, address, Type.integer(8L * address.size()));
        long access = Access.aligned(Access.alignmentAt(body.alignment(copy), at));
        b.store(b.pointerAt(body.operand(copy, 0), at), value, access);
      }
    }
  }

  private static int valueOf(Builder b, Address address, Type type) {
    int pointer = b.pointerAt(b.body().address(address.target()), address.addend());
    pointer = address.generic() ? b.cast(Op.SPACE_CAST, pointer, Type.PTR) : pointer;
    return b.body().type(pointer).bits() == type.bits()
        ? b.reinterpret(pointer, type)
        : b.reinterpret(b.resize(Bits.of(b, pointer), RegisterTypes.bitsOf(type), false), type);
  }
}
