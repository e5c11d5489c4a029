package dev.heddle.print;

import dev.heddle.ir.Alias;
import dev.heddle.ir.Body;
import dev.heddle.ir.Function;
import dev.heddle.ir.Global;
import dev.heddle.ir.Initializer;
import dev.heddle.ir.IrModule;
import dev.heddle.ir.LaunchBound;
import dev.heddle.ir.Linkage;
import dev.heddle.ir.Metadata;
import dev.heddle.ir.Signature;
import dev.heddle.ir.Type;
import dev.heddle.ir.Variable;
import java.math.BigInteger;
import java.util.List;
import java.util.StringJoiner;
import java.util.function.IntFunction;
import java.util.stream.Collectors;

/**
 * Prints a module or function as LLVM assembly. LLVM can read it until lowering brings in
 * operations of Heddle's own.
 */
public final class Printer {
  private static final String SHORT_POINTERS =
      "e-p3:32:32-p4:32:32-p5:32:32-p6:32:32-p7:32:32-i64:64-i128:128-i256:256-v16:16-v32:32-n16:32:64";

  private final StringBuilder out = new StringBuilder();
  private final IntrinsicDeclarations declarations = new IntrinsicDeclarations();
  private final MetadataPrinter nodes = new MetadataPrinter();

  private Printer() {}

  /** A function alone, without the metadata that only a module can hold. */
  public static String print(Function function) {
    Printer printer = new Printer();
    printer.function(function, false);
    return printer.out.toString();
  }

  public static String print(IrModule module) {
    Printer printer = new Printer();
    printer.module(module);
    return printer.out.toString();
  }

  private void module(IrModule module) {
    String triple = module.triple().isEmpty() ? "nvptx64-nvidia-cuda" : module.triple();
    if (module.hasShortPointers()) {
      out.append("target datalayout = ").append(Spelling.quoted(SHORT_POINTERS)).append('\n');
    }
    out.append("target triple = ").append(Spelling.quoted(triple)).append('\n');
    if (!module.assembly().text().isEmpty()) {
      out.append("module asm ").append(Spelling.quoted(module.assembly().text())).append('\n');
    }
    for (Global global : module.globals()) {
      out.append('\n');
      switch (global) {
        case Function function -> function(function, true);
        case Variable variable -> variable(variable);
        case Alias alias -> alias(alias);
      }
    }
    declarations.print(out);
    nodes.print(module, out);
  }

  private void function(Function function, boolean withMetadata) {
    Signature signature = function.signature();
    StringJoiner parameters = new StringJoiner(", ", "(", ")");
    for (int i = 0; i < signature.parameters().size(); i++) {
      parameters.add(
          signature.parameter(i).type() + Spelling.attributes(signature.parameter(i)) + " %p" + i);
    }
    if (signature.variadic()) {
      parameters.add("...");
    }
    out.append(function.isDeclaration() ? "declare" : "define").append(linkage(function));
    out.append(function.isKernel() ? " ptx_kernel" : "");
    out.append(Spelling.attributes(signature.result())).append(' ').append(signature.resultType());
    out.append(' ').append(Spelling.name(function)).append(parameters);
    out.append(Spelling.attributes(function.attributes()));
    for (LaunchBound bound : LaunchBound.values()) {
      List<Integer> numbers = function.launchBound(bound);
      if (numbers != null) {
        String listed = numbers.stream().map(String::valueOf).collect(Collectors.joining(","));
        out.append(" \"").append(bound.attribute()).append("\"=\"").append(listed).append('"');
      }
    }
    if (!function.isDeclaration()) {
      body(function, withMetadata);
    }
    out.append('\n');
  }

  private void body(Function function, boolean withMetadata) {
    Body body = function.body();
    Metadata subprogram = function.subprogram();
    if (withMetadata && subprogram != null && MetadataPrinter.hasLines(subprogram)) {
      out.append(" !dbg ").append(nodes.subprogram(subprogram));
    }
    IntFunction<String> attachments = withMetadata ? new Attachments(body, nodes)::of : _ -> "";
    out.append(" {\n");
    new BlockPrinter(body, out, declarations, attachments).print();
    out.append('}');
  }

  private void variable(Variable variable) {
    Initializer initializer = variable.initializer();
    int space = variable.addressType().space().number();
    boolean plainDeclaration = initializer == null && variable.linkage() == Linkage.EXTERNAL;
    out.append(Spelling.name(variable)).append(" =");
    out.append(plainDeclaration ? " external" : linkage(variable));
    out.append(space == 0 ? "" : " addrspace(" + space + ")");
    out.append(variable.isExternallyInitialized() ? " externally_initialized" : "");
    out.append(variable.isConstant() ? " constant " : " global ");
    if (initializer == null) {
      out.append(variable.type());
    } else if (initializer.isZero()) {
      out.append(variable.type())
          .append(variable.space().isShared() ? " undef" : " zeroinitializer");
    } else if (variable.type().isScalar() && initializer.addresses().isEmpty()) {
      scalar(initializer, variable.type());
    } else {
      contents(initializer, variable.type().size());
    }
    out.append(", align ").append(variable.alignment()).append('\n');
  }

  private void scalar(Initializer initializer, Type type) {
    BigInteger bits = BigInteger.ZERO;
    for (long at = type.storeSize() - 1; at >= 0; at--) {
      bits = bits.shiftLeft(Byte.SIZE).or(BigInteger.valueOf(initializer.read(at, 1)));
    }
    BigInteger unused = BigInteger.ONE.negate().shiftLeft(type.bits());
    out.append(type).append(' ').append(Spelling.scalar(type, bits.andNot(unused)));
  }

  /** An initialiser keeps no types, so it becomes a packed struct of strings and addresses. */
  private void contents(Initializer initializer, long size) {
    StringJoiner types = new StringJoiner(", ", "<{ ", " }>");
    StringJoiner values = new StringJoiner(", ", " <{ ", " }>");
    long done = 0;
    for (Initializer.Address address : initializer.addresses()) {
      bytes(initializer, done, address.offset(), types, values);
      String type = "i" + 8 * address.size();
      types.add(type);
      values.add(
          type
              + " ptrtoint ("
              + address(address.target(), address.addend(), address.generic())
              + " to "
              + type
              + ")");
      done = address.offset() + address.size();
    }
    long stored = Math.clamp(initializer.length(), done, size);
    bytes(initializer, done, stored, types, values);
    if (stored < size) {
      Type rest = Type.array(Type.I8, size - stored);
      types.add(rest.toString());
      values.add(rest + " zeroinitializer");
    }
    out.append(types).append(values);
  }

  private static void bytes(
      Initializer initializer, long start, long end, StringJoiner types, StringJoiner values) {
    if (start < end) {
      StringBuilder text = new StringBuilder();
      for (long at = start; at < end; at++) {
        text.append((char) initializer.read(at, 1));
      }
      Type type = Type.array(Type.I8, end - start);
      types.add(type.toString());
      values.add(type + " c" + Spelling.quoted(text.toString()));
    }
  }

  private void alias(Alias alias) {
    out.append(Spelling.name(alias)).append(" =").append(linkage(alias)).append(" alias ");
    out.append(alias.target() instanceof Function ? "void (), " : "i8, ");
    out.append(address(alias.target(), alias.offset(), false)).append('\n');
  }

  private static String address(Global target, long offset, boolean generic) {
    Type type = target.addressType();
    String address = type + " " + Spelling.name(target);
    if (offset != 0) {
      address = type + " getelementptr (i8, " + address + ", i64 " + offset + ")";
    }
    return generic && type != Type.PTR ? "ptr addrspacecast (" + address + " to ptr)" : address;
  }

  private static String linkage(Global global) {
    return global.linkage() == Linkage.EXTERNAL ? "" : " " + global.linkage().keyword();
  }
}
