package dev.heddle.builder;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.heddle.frontend.Constant;
import dev.heddle.intrinsic.Intrinsics;
import dev.heddle.ir.Access;
import dev.heddle.ir.Attribute;
import dev.heddle.ir.Function;
import dev.heddle.ir.Global;
import dev.heddle.ir.Initializer;
import dev.heddle.ir.IrModule;
import dev.heddle.ir.Limits;
import dev.heddle.ir.Linkage;
import dev.heddle.ir.Metadata;
import dev.heddle.ir.Parameter;
import dev.heddle.ir.Signature;
import dev.heddle.ir.Type;
import dev.heddle.ir.Variable;
import dev.heddle.target.AddressSpace;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Adds functions and variables to a module, within {@link DeviceModule#build}. They share one set
 * of names, in which the prefixes {@code llvm.}, {@code nvvm.} and {@code heddle.} are reserved.
 */
public final class ModuleBuilder {
  private static final List<String> RESERVED = List.of("llvm.", "nvvm.", "heddle.");

  private final String name;
  private final IrModule module = new IrModule(false);
  private final List<Function> promised = new ArrayList<>();
  private final Map<String, Value> strings = new HashMap<>();
  private final Map<String, Metadata> sourceFiles = new HashMap<>();
  private boolean ended;

  ModuleBuilder(String name) {
    this.name = requireNonNull(name);
  }

  /** Adds a kernel, which the host launches. Give it a {@linkplain FunctionBuilder#body body}. */
  public FunctionBuilder kernel(String name, Param... parameters) {
    Function kernel = add(name, DataType.VOID, parameters, Attribute.KERNEL);
    promised.add(kernel);
    return new FunctionBuilder(this, kernel);
  }

  /**
   * Adds a device function that only this module sees. Give it a {@linkplain FunctionBuilder#body
   * body}, before or after building calls of it.
   */
  public FunctionBuilder function(String name, DataType result, Param... parameters) {
    Function function = add(name, result, parameters, Attribute.CONVERGENT);
    function.setLinkage(Linkage.INTERNAL);
    promised.add(function);
    return new FunctionBuilder(this, function);
  }

  /**
   * Declares a device function that is defined elsewhere: in a {@linkplain
   * dev.heddle.Options#withLibrary library}, by the driver, or in PTX that is linked later.
   */
  public Callee external(String name, DataType result, Param... parameters) {
    return new Callee(this, add(name, result, parameters, Attribute.CONVERGENT));
  }

  /** Adds a variable in global memory that starts as zeros. The host finds it by its name. */
  public Ref global(String name, DataType type) {
    return ref(variable(name, AddressSpace.GLOBAL, type, Initializer.ZERO));
  }

  /**
   * Adds a variable in global memory that starts as a copy of the given bytes, such as {@code
   * MemorySegment.ofArray(floats)}.
   */
  public Ref global(String name, DataType type, MemorySegment contents) {
    return ref(variable(name, AddressSpace.GLOBAL, type, initializer(type, contents)));
  }

  /** Adds a variable in constant memory, which the host fills in before a launch. */
  public Ref constant(String name, DataType type) {
    Variable variable = variable(name, AddressSpace.CONSTANT, type, Initializer.ZERO);
    variable.setExternallyInitialized(true);
    return ref(variable);
  }

  /** Adds a variable in constant memory that always holds a copy of the given bytes. */
  public Ref constant(String name, DataType type, MemorySegment contents) {
    Variable variable = variable(name, AddressSpace.CONSTANT, type, initializer(type, contents));
    variable.setConstant(true);
    return ref(variable);
  }

  /** Adds a variable in shared memory. Each block has its own, with undefined contents. */
  public Ref shared(String name, DataType type) {
    return shared(name, type, usualAlignment(type.ir));
  }

  /** Adds a variable in shared memory with at least the given alignment. */
  public Ref shared(String name, DataType type, int alignment) {
    return inSharedMemory(name, type, alignment, Initializer.ZERO);
  }

  /**
   * Adds an array in shared memory whose size each launch gives. All such arrays start at the same
   * address, which is a multiple of 16.
   */
  public Ref dynamicShared(String name, DataType element) {
    return dynamicShared(name, element, Access.WIDEST);
  }

  /** Adds an array in dynamic shared memory with at least the given alignment. */
  public Ref dynamicShared(String name, DataType element, int alignment) {
    return inSharedMemory(name, DataType.array(element, 0), alignment, null);
  }

  DeviceModule build(Consumer<ModuleBuilder> contents) {
    try {
      contents.accept(this);
    } finally {
      ended = true;
    }
    for (Function function : promised) {
      if (function.isDeclaration()) {
        throw new BuildException("function '" + function.name() + "' was never given a body");
      }
    }
    return new FinishedModule(name, module);
  }

  void requireBuilding() {
    if (ended) {
      throw new BuildException("module '" + name + "' is built, and can no longer change");
    }
  }

  Value address(Global symbol) {
    return new Value(Constant.address(symbol), this);
  }

  /** A function of libdevice or of the driver, which the first call declares. */
  Callee declare(String name, Signature signature) {
    Global known = module.find(bytesOf(name));
    if (known instanceof Function function && function.signature().matches(signature)) {
      return new Callee(this, function);
    }
    if (known != null) {
      throw new BuildException("'" + name + "' is already in the module, with another type");
    }
    Function function = new Function(freeName(name), signature);
    module.add(function);
    return new Callee(this, function);
  }

  /** The address of a text that ends in a zero byte. */
  Value string(String text) {
    Value known = strings.get(text);
    if (known == null) {
      byte[] bytes = text.getBytes(UTF_8);
      Type type = Type.array(Type.I8, bytes.length + 1L);
      var variable =
          new Variable(
              "heddle.string." + strings.size(), module.pointer(AddressSpace.GLOBAL), type);
      variable.setInitializer(new Initializer(bytes, List.of()));
      variable.setConstant(true);
      variable.setLinkage(Linkage.INTERNAL);
      module.add(variable);
      known = address(variable);
      strings.put(text, known);
    }
    return known;
  }

  Metadata sourceFile(String path) {
    return sourceFiles.computeIfAbsent(path, _ -> SourceLines.file(bytesOf(path)));
  }

  /** The module's one unit, which takes the name of the first file. */
  Metadata compileUnit(Metadata file) {
    if (module.compileUnits().isEmpty()) {
      module.addCompileUnit(SourceLines.compileUnit(file));
    }
    return module.compileUnits().getFirst();
  }

  /** A text as the IR keeps it, with one char for each byte. */
  static String bytesOf(String text) {
    return new String(text.getBytes(UTF_8), ISO_8859_1);
  }

  private Function add(String name, DataType result, Param[] parameters, int attributes) {
    List<Parameter> all = new ArrayList<>(parameters.length);
    for (Param param : parameters) {
      if (param.parameter.type().isVoid()) {
        throw new BuildException("a parameter of '" + name + "' cannot have type void");
      }
      all.add(param.parameter);
    }
    var function =
        new Function(freeName(name), new Signature(result.parameter, all, all.size(), false));
    function.setAttributes(attributes);
    module.add(function);
    return function;
  }

  private Ref inSharedMemory(
      String name, DataType type, int alignment, @Nullable Initializer contents) {
    int bytes = Math.max(Param.checkedAlignment(alignment), type.alignment());
    Variable variable = variable(name, AddressSpace.SHARED, type, contents);
    variable.setAlignment(bytes);
    variable.setLinkage(contents == null ? Linkage.EXTERNAL : Linkage.INTERNAL);
    return ref(variable);
  }

  private Variable variable(
      String name, AddressSpace space, DataType type, @Nullable Initializer contents) {
    var variable = new Variable(freeName(name), module.pointer(space), type.stored());
    variable.setAlignment(usualAlignment(type.ir));
    variable.setInitializer(contents);
    module.add(variable);
    return variable;
  }

  /** A variable that is large enough is aligned so that its accesses can be widened. */
  private static int usualAlignment(Type type) {
    return Math.max(type.alignment(), type.size() >= Access.WIDEST ? Access.WIDEST : 1);
  }

  private Ref ref(Variable variable) {
    return new Ref(variable.type(), address(variable), variable.alignment(), false);
  }

  private static Initializer initializer(DataType type, MemorySegment contents) {
    long size = contents.byteSize();
    if (size != type.size()) {
      throw new BuildException(type + " takes " + type.size() + " bytes, not " + size);
    }
    if (size > Limits.INITIALIZED_BYTES) {
      throw new BuildException(
          "the contents are larger than the limit of " + Limits.INITIALIZED_BYTES + " bytes");
    }
    byte[] bytes = contents.toArray(ValueLayout.JAVA_BYTE);
    int used = bytes.length;
    while (used > 0 && bytes[used - 1] == 0) {
      used--;
    }
    return new Initializer(Arrays.copyOf(bytes, used), List.of());
  }

  private String freeName(String wanted) {
    requireBuilding();
    if (wanted.isEmpty() || wanted.indexOf('\0') >= 0) {
      throw new BuildException("a name cannot be empty or hold a zero character");
    }
    boolean reserved = Intrinsics.handles(wanted);
    for (String prefix : RESERVED) {
      reserved |= wanted.startsWith(prefix);
    }
    if (reserved) {
      throw new BuildException("the name '" + wanted + "' is reserved");
    }
    String bytes = bytesOf(wanted);
    if (module.find(bytes) != null) {
      throw new BuildException("'" + wanted + "' is already in the module");
    }
    return bytes;
  }
}
