package dev.heddle.run.sim.isa;

import static java.lang.constant.ConstantDescs.CD_MethodHandles;
import static java.lang.constant.ConstantDescs.CD_Object;
import static java.lang.constant.ConstantDescs.CLASS_INIT_NAME;
import static java.lang.constant.ConstantDescs.DEFAULT_NAME;
import static java.lang.constant.ConstantDescs.INIT_NAME;
import static java.lang.constant.ConstantDescs.MTD_void;

import dev.heddle.run.sim.machine.Warp;
import dev.heddle.run.sim.machine.Window;
import java.lang.classfile.ClassBuilder;
import java.lang.classfile.ClassFile;
import java.lang.classfile.CodeBuilder;
import java.lang.constant.ClassDesc;
import java.lang.constant.MethodTypeDesc;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/**
 * The hidden class around a compiled loop. The objects that the loop uses are in its static final
 * fields, where the JVM takes them for constants and inlines their methods.
 */
final class LoopClass {
  private static final ClassDesc SELF = ClassDesc.of(LoopClass.class.getPackageName(), "HotLoop");

  private final List<Object> constants = new ArrayList<>();
  private final List<ClassDesc> types = new ArrayList<>();

  /** Emits a call of an object's method, given by its name, result and parameters. */
  static CodeBuilder call(
      CodeBuilder code, Class<?> type, String name, Class<?> result, Class<?>... parameters) {
    return type.isInterface()
        ? code.invokeinterface(describe(type), name, signature(result, parameters))
        : code.invokevirtual(describe(type), name, signature(result, parameters));
  }

  static CodeBuilder callStatic(
      CodeBuilder code, Class<?> type, String name, Class<?> result, Class<?>... parameters) {
    return code.invokestatic(describe(type), name, signature(result, parameters));
  }

  /** Emits the pushing of an object. */
  void push(CodeBuilder code, Object constant, Class<?> type) {
    code.getstatic(SELF, fieldName(constants.size()), describe(type));
    constants.add(constant);
    types.add(describe(type));
  }

  /** Returns a loop with a body, which may {@link #push} objects. */
  CompiledLoop.Body define(Consumer<CodeBuilder> body) {
    byte[] bytes = ClassFile.of().build(SELF, builder -> write(builder, body));
    try {
      return (CompiledLoop.Body)
          MethodHandles.lookup()
              .defineHiddenClassWithClassData(bytes, constants, true)
              .lookupClass()
              .getDeclaredConstructor()
              .newInstance();
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("cannot define a compiled loop", e);
    }
  }

  private void write(ClassBuilder builder, Consumer<CodeBuilder> body) {
    MethodTypeDesc run = signature(int.class, Warp.class, long[].class, int.class, Window[].class);
    builder
        .withFlags(ClassFile.ACC_FINAL)
        .withInterfaceSymbols(describe(CompiledLoop.Body.class))
        .withMethodBody("run", run, ClassFile.ACC_PUBLIC, body)
        .withMethodBody(
            INIT_NAME,
            MTD_void,
            0,
            code -> code.aload(0).invokespecial(CD_Object, INIT_NAME, MTD_void).return_())
        .withMethodBody(CLASS_INIT_NAME, MTD_void, ClassFile.ACC_STATIC, this::initialize);
    for (int i = 0; i < types.size(); i++) {
      builder.withField(fieldName(i), types.get(i), ClassFile.ACC_STATIC | ClassFile.ACC_FINAL);
    }
  }

  private void initialize(CodeBuilder code) {
    MethodTypeDesc classDataAt =
        signature(Object.class, MethodHandles.Lookup.class, String.class, Class.class, int.class);
    for (int i = 0; i < types.size(); i++) {
      code.invokestatic(CD_MethodHandles, "lookup", signature(MethodHandles.Lookup.class))
          .ldc(DEFAULT_NAME)
          .ldc(CD_Object)
          .loadConstant(i)
          .invokestatic(CD_MethodHandles, "classDataAt", classDataAt)
          .checkcast(types.get(i))
          .putstatic(SELF, fieldName(i), types.get(i));
    }
    code.return_();
  }

  private static MethodTypeDesc signature(Class<?> result, Class<?>... parameters) {
    return MethodType.methodType(result, parameters).describeConstable().orElseThrow();
  }

  private static ClassDesc describe(Class<?> type) {
    return type.describeConstable().orElseThrow();
  }

  private static String fieldName(int index) {
    return "constant" + index;
  }
}
