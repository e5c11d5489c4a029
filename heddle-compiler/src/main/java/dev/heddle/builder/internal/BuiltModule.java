package dev.heddle.builder.internal;

import static java.util.Objects.requireNonNull;

import dev.heddle.diag.CompileError;
import dev.heddle.frontend.Call;
import dev.heddle.frontend.IntrinsicName;
import dev.heddle.ir.Builder;
import dev.heddle.ir.Function;
import dev.heddle.ir.Global;
import dev.heddle.ir.IrModule;
import dev.heddle.ir.LaunchBound;
import dev.heddle.ir.Parameter;
import dev.heddle.ir.Signature;
import dev.heddle.ir.Type;
import dev.heddle.ir.Variable;
import dev.heddle.print.Printer;
import java.util.ArrayList;
import java.util.List;

/**
 * A built module, which is only ever read. It has long pointers, and its intrinsics are still calls
 * by name. Passes change a module in place, so each compilation gets a copy.
 */
public abstract class BuiltModule {
  /** How the name of each function in libdevice starts. */
  public static final String LIBDEVICE_PREFIX = "__nv_";

  private final String name;
  private final IrModule original;

  /** Keeps the module, which must not change afterwards. */
  protected BuiltModule(String name, IrModule original) {
    this.name = name;
    this.original = original;
    markAsBuilt(original);
  }

  /** Builds a call of an intrinsic as a reader does, and returns its result. */
  public static int callIntrinsic(
      Builder builder, String intrinsic, Type result, int flags, int[] arguments) {
    Call call = new Call();
    call.begin(Parameter.of(result), null, flags);
    for (int argument : arguments) {
      call.addArgument(argument, Parameter.of(builder.body().type(argument)));
    }
    return requireNonNull(IntrinsicName.of(intrinsic)).build(builder, call);
  }

  public String name() {
    return name;
  }

  public String toLlvm() {
    return Printer.print(original);
  }

  @Override
  public String toString() {
    return name;
  }

  /** The module that reading {@link #toLlvm} would give, with all of it at one position. */
  public IrModule instantiate(boolean shortPointers, int position) {
    IrModule copy = new IrModule(shortPointers);
    copy.setSourceName(name);
    markAsBuilt(copy);
    original.compileUnits().forEach(copy::addCompileUnit);
    for (Global symbol : original.globals()) {
      if (symbol instanceof Variable variable) {
        add(copy, copyOf(variable, copy), variable, position);
      }
    }
    for (Global symbol : original.globals()) {
      if (symbol instanceof Function function) {
        add(copy, copyOf(function, copy), function, position);
      }
    }
    return copy;
  }

  /** Refuses the calls of libdevice that linking could not satisfy. */
  public void checkLinked(IrModule linked) {
    for (Global symbol : original.globals()) {
      if (symbol instanceof Function wanted
          && wanted.isDeclaration()
          && wanted.name().startsWith(LIBDEVICE_PREFIX)
          && linked.find(wanted.name()) instanceof Function found) {
        if (found.isDeclaration()) {
          throw new CompileError("libdevice has no function " + wanted.name());
        }
        if (!found.signature().matches(sized(wanted.signature(), linked))) {
          throw new CompileError(
              wanted.name()
                  + " is called as "
                  + describe(wanted.signature())
                  + ", but libdevice has "
                  + describe(found.signature()));
        }
      }
    }
  }

  /** A type as a module has it. Only a pointer that stands alone can differ. */
  static Type sized(Type type, IrModule module) {
    return type.isPointer() ? module.pointer(type.space()) : type;
  }

  static Signature sized(Signature signature, IrModule module) {
    if (!module.hasShortPointers()) {
      return signature;
    }
    List<Parameter> parameters = new ArrayList<>();
    for (Parameter old : signature.parameters()) {
      Type type = sized(old.type(), module);
      parameters.add(new Parameter(type, old.attributes(), old.alignment(), 0, old.byValue()));
    }
    Parameter result = Parameter.of(sized(signature.resultType(), module));
    return new Signature(result, parameters, parameters.size(), false);
  }

  private static void markAsBuilt(IrModule module) {
    module.setTriple("nvptx64-nvidia-cuda");
    module.setFlag("heddle-unoptimized", 1);
  }

  private static void add(IrModule module, Global copy, Global symbol, int position) {
    copy.setLinkage(symbol.linkage());
    copy.setPosition(position);
    module.add(copy);
  }

  private static Variable copyOf(Variable variable, IrModule into) {
    var copy = new Variable(variable.name(), into.pointer(variable.space()), variable.type());
    copy.setAlignment(variable.alignment());
    copy.setConstant(variable.isConstant());
    copy.setExternallyInitialized(variable.isExternallyInitialized());
    copy.setInitializer(variable.initializer());
    return copy;
  }

  private static Function copyOf(Function function, IrModule into) {
    var copy = new Function(function.name(), sized(function.signature(), into));
    copy.setAttributes(function.attributes());
    copy.setSubprogram(function.subprogram());
    for (LaunchBound bound : LaunchBound.values()) {
      List<Integer> numbers = function.launchBound(bound);
      if (numbers != null) {
        copy.setLaunchBound(bound, numbers);
      }
    }
    if (!function.isDeclaration()) {
      copy.setBodyReader(() -> new BodyCopier(function.body(), copy, into).copy());
    }
    return copy;
  }

  private static String describe(Signature signature) {
    List<String> types = signature.parameters().stream().map(p -> p.type().toString()).toList();
    return signature.resultType() + " (" + String.join(", ", types) + ")";
  }
}
