package dev.heddle.legalize;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.heddle.diag.CompileError;
import dev.heddle.ir.Access;
import dev.heddle.ir.Attribute;
import dev.heddle.ir.Body;
import dev.heddle.ir.Builder;
import dev.heddle.ir.Condition;
import dev.heddle.ir.Function;
import dev.heddle.ir.Global;
import dev.heddle.ir.Initializer;
import dev.heddle.ir.Initializer.Address;
import dev.heddle.ir.IrModule;
import dev.heddle.ir.LaunchBound;
import dev.heddle.ir.Linkage;
import dev.heddle.ir.Op;
import dev.heddle.ir.Signature;
import dev.heddle.ir.Type;
import dev.heddle.ir.Variable;
import dev.heddle.target.AddressSpace;
import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.List;

/**
 * Exports global constructors and destructors as LLVM's GPU run times expect them, since nothing in
 * PTX runs them. The host finds a constant for each, sorts them by the priority in their names,
 * puts the list between {@code __init_array_start} and {@code __init_array_end}, and launches
 * {@code nvptx$device$init}. Destructors have {@code fini} for {@code init}, and run from last to
 * first.
 */
public final class Constructors {
  private static final int POINTER_BYTES = 8;
  private static final long POINTER = Access.aligned(POINTER_BYTES);

  private final IrModule module;
  private final String phase;
  private final boolean backwards;

  private Constructors(IrModule module, String phase, boolean backwards) {
    this.module = module;
    this.phase = phase;
    this.backwards = backwards;
  }

  public static void run(IrModule module) {
    if (module.find("llvm.global_ctors") instanceof Variable list) {
      new Constructors(module, "init", false).export(list);
    }
    if (module.find("llvm.global_dtors") instanceof Variable list) {
      new Constructors(module, "fini", true).export(list);
    }
  }

  /** An entry of the list is a priority, a function and perhaps a pointer that is not used here. */
  private void export(Variable list) {
    module.removeIf(list::equals);
    Initializer entries = list.initializer();
    if (entries == null || entries.addresses().isEmpty()) {
      return;
    }
    if (list.type().kind() != Type.Kind.ARRAY) {
      throw new CompileError(list.position(), list + " must be an array");
    }
    for (Address address : entries.addresses()) {
      long entry = address.offset() - POINTER_BYTES;
      if (entry % list.type().element(0).size() == 0) {
        publish(address.target(), entries.read(entry, Integer.BYTES));
      }
    }
    if (module.find(kernelName()) == null) {
      addKernel();
    }
  }

  private void publish(Global function, long priority) {
    String name =
        "__" + phase + "_array_object_" + function.name() + "_" + sourceHash() + "_" + priority;
    Variable object = new Variable(name, module.pointer(AddressSpace.CONSTANT), Type.PTR);
    object.setInitializer(
        Initializer.ZERO.withAddresses(List.of(new Address(0, POINTER_BYTES, function, 0, false))));
    module.addRenaming(object);
  }

  /** Keeps apart the constants of two modules whose constructors have one name. */
  private String sourceHash() {
    try {
      byte[] hash =
          MessageDigest.getInstance("MD5").digest(module.sourceName().getBytes(ISO_8859_1));
      return Long.toHexString(Long.reverseBytes(ByteBuffer.wrap(hash).getLong()));
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException("every JDK has MD5", e);
    }
  }

  private String kernelName() {
    return "nvptx$device$" + phase;
  }

  private void addKernel() {
    Signature plain = Signature.of(Type.VOID);
    Function kernel = new Function(kernelName(), plain);
    kernel.setLinkage(Linkage.WEAK_ODR);
    kernel.setAttributes(Attribute.KERNEL);
    kernel.setLaunchBound(LaunchBound.MAX_THREADS, List.of(1));
    Body body = new Body(kernel, 16);
    Builder builder = new Builder(body);
    int start = builder.load(Type.PTR, body.address(bound("start")), POINTER);
    int end = builder.load(Type.PTR, body.address(bound("end")), POINTER);
    int test = body.newBlock();
    int call = body.newBlock();
    int done = body.newBlock();
    builder.jump(test);

    builder.atEnd(test);
    int cursor = builder.phi(test, Type.PTR, 2);
    builder.branch(builder.compare(Condition.EQ, cursor, backwards ? start : end), done, call);

    builder.atEnd(call);
    int next = builder.pointerAt(cursor, backwards ? -POINTER_BYTES : POINTER_BYTES);
    int function = builder.load(Type.PTR, backwards ? next : cursor, POINTER);
    builder.instruction(Op.CALL, Type.VOID, 0, 0, plain, function);
    builder.jump(test);
    body.addEdge(cursor, backwards ? end : start, Body.ENTRY);
    body.addEdge(cursor, next, call);

    builder.atEnd(done);
    builder.returnValue(Body.NONE);
    kernel.setBody(body);
    module.add(kernel);
  }

  private Global bound(String which) {
    String name = "__" + phase + "_array_" + which;
    Global known = module.find(name);
    if (known != null) {
      return known;
    }
    Variable bound = new Variable(name, module.pointer(AddressSpace.GLOBAL), Type.PTR);
    bound.setLinkage(Linkage.WEAK);
    bound.setInitializer(Initializer.ZERO);
    module.add(bound);
    return bound;
  }
}
