package dev.heddle.read.bitcode;

import dev.heddle.diag.CompileError;
import dev.heddle.frontend.GlobalsBuilder;
import dev.heddle.frontend.IntrinsicName;
import dev.heddle.frontend.Unsupported;
import dev.heddle.ir.Alias;
import dev.heddle.ir.Function;
import dev.heddle.ir.Global;
import dev.heddle.ir.Linkage;
import dev.heddle.ir.Parameter;
import dev.heddle.ir.Signature;
import dev.heddle.ir.Type;
import dev.heddle.ir.Variable;
import dev.heddle.util.IntList;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The functions, variables and aliases of a module, each made from its record on first use. */
final class Symbols {
  // Operands of all three kinds of record
  private static final int TYPE = 2;
  private static final int LINKAGE = 5;

  // Of a variable
  private static final int PROPERTIES = 3;
  private static final int INITIALIZER = 4;
  private static final int ALIGNMENT = 6;
  private static final int THREAD_LOCAL = 9;
  private static final int EXTERNALLY_INITIALIZED = 11;

  // Of a function
  private static final int CONVENTION = 3;
  private static final int ATTRIBUTES = 6;
  private static final int PROLOGUE = 12;
  private static final int PREFIX = 15;
  private static final int FUNCTION_SPACE = 18;

  // Of an alias
  private static final int ALIAS_SPACE = 3;
  private static final int ALIASEE = 4;
  private static final int ALIAS_THREAD_LOCAL = 8;

  private final BitcodeModule module;
  private final ModuleIndex index;

  /** Each is a Global, an IntrinsicName, or null. */
  private final @Nullable Object[] made;

  /** The variables and aliases whose contents are not read yet. */
  private final IntList unfinished = new IntList();

  Symbols(BitcodeModule module, ModuleIndex index) {
    this.module = module;
    this.index = index;
    made = new Object[index.values.size()];
  }

  boolean isSymbol(long id) {
    return id >= 0 && id < made.length && index.values.typeId((int) id) == ValueRecords.SYMBOL;
  }

  Global global(int id) {
    Object symbol = get(id);
    if (symbol instanceof IntrinsicName intrinsic) {
      throw intrinsic.addressTaken();
    }
    return (Global) symbol;
  }

  /** The intrinsic that a value's id names, or null. */
  @Nullable IntrinsicName intrinsic(long id) {
    return isSymbol(id) && get((int) id) instanceof IntrinsicName intrinsic ? intrinsic : null;
  }

  /** Adds to the module all the symbols whose records have a code. */
  void addAll(int code) {
    for (int id = 0; id < made.length; id++) {
      if (isSymbol(id)
          && index.values.record(id).code == code
          && get(id) instanceof Global global) {
        module.builder.add(global);
      }
    }
  }

  /** Reads the contents of the variables and aliases that were made, and of those in them. */
  void complete() {
    for (int i = 0; i < unfinished.size(); i++) {
      Global global = global(unfinished.get(i));
      try {
        readContents(global, index.values.record(unfinished.get(i)));
      } catch (CompileError error) {
        throw new CompileError("in " + global + ": " + error.reason());
      }
    }
    unfinished.clear();
  }

  private void readContents(Global global, BitcodeRecord record) {
    if (global instanceof Alias alias) {
      GlobalsBuilder.setTarget(alias, module.constants.get(record.get(ALIASEE)));
    } else if (global instanceof Variable variable && record.get(INITIALIZER) != 0) {
      GlobalsBuilder.initialize(variable, module.constants.get(record.get(INITIALIZER) - 1));
    }
  }

  private Object get(int id) {
    Object symbol = made[id];
    if (symbol == null) {
      symbol = make(id, index.values.record(id));
      made[id] = symbol;
    }
    return symbol;
  }

  private Object make(int id, BitcodeRecord record) {
    String stated = index.name(id);
    String name = stated.isEmpty() ? module.builder.nextUnnamed() : stated;
    Global global;
    if (record.code == ModuleIndex.FUNCTION) {
      IntrinsicName intrinsic = IntrinsicName.of(name);
      if (intrinsic != null) {
        return intrinsic;
      }
      global = function(id, name, record);
    } else {
      boolean isAlias = record.code == ModuleIndex.ALIAS;
      if (record.optional(isAlias ? ALIAS_THREAD_LOCAL : THREAD_LOCAL) != 0) {
        throw Unsupported.threadLocal(name);
      }
      global =
          isAlias
              ? new Alias(name, index.types.pointer(record.get(ALIAS_SPACE)))
              : variable(name, record);
      unfinished.add(id);
    }
    global.setLinkage(linkage(record.get(LINKAGE)));
    global.setPosition(module.position);
    return global;
  }

  private Variable variable(String name, BitcodeRecord record) {
    long properties = record.get(PROPERTIES);
    boolean statesType = (properties & 2) != 0;
    Type type =
        statesType ? index.types.get(record.get(TYPE)) : index.types.pointee(record.get(TYPE));
    if (type == null) {
      throw Damage.of("@" + name + " has no type");
    }
    Type address =
        statesType ? index.types.pointer(properties >>> 2) : index.types.get(record.get(TYPE));
    Variable variable = GlobalsBuilder.variable(name, address, type);
    variable.setConstant((properties & 1) != 0);
    variable.setAlignment(Opcodes.alignment(record.get(ALIGNMENT), 0));
    variable.setExternallyInitialized(record.optional(EXTERNALLY_INITIALIZED) != 0);
    return variable;
  }

  private Function function(int id, String name, BitcodeRecord record) {
    try {
      if (record.optional(PROLOGUE) != 0 || record.optional(PREFIX) != 0) {
        throw Unsupported.onNvptx("a function's prefix or prologue data");
      }
      if (record.optional(FUNCTION_SPACE) != 0) {
        throw Unsupported.onNvptx("a function outside address space 0");
      }
      AttributeList attributes = module.attributes(record.get(ATTRIBUTES));
      Signature signature = signature(record.get(TYPE), attributes);
      Function function =
          module.builder.function(name, signature, attributes.function(), record.get(CONVENTION));
      Block.Extent body = index.body(id);
      if (body != null) {
        function.setBodyReader(() -> BodyReader.read(module, function, body));
      }
      return function;
    } catch (CompileError error) {
      throw error.at(module.position, name);
    }
  }

  private Signature signature(long type, AttributeList attributes) {
    Signature plain = index.types.signature(type);
    List<Parameter> parameters = new ArrayList<>(plain.fixedCount());
    for (int i = 0; i < plain.fixedCount(); i++) {
      parameters.add(attributes.parameter(i, plain.parameter(i), type));
    }
    return GlobalsBuilder.signature(
        attributes.result(plain.result()), parameters, plain.variadic());
  }

  private static Linkage linkage(long code) {
    return switch ((int) code) {
      case 3, 9, 13, 14 -> Linkage.INTERNAL;
      case 7 -> Linkage.EXTERN_WEAK;
      case 8 -> Linkage.COMMON;
      case 12 -> Linkage.AVAILABLE_EXTERNALLY;
      case 1, 16 -> Linkage.WEAK;
      case 10, 17 -> Linkage.WEAK_ODR;
      case 4, 18 -> Linkage.LINKONCE;
      case 11, 19 -> Linkage.LINKONCE_ODR;
      default -> Linkage.EXTERNAL;
    };
  }
}
