package dev.heddle.emit.ptx;

import dev.heddle.ir.Parameter;
import dev.heddle.ir.Type;
import dev.heddle.target.Feature;
import java.util.Objects;

/**
 * How one parameter or result lies in param space. The rules are those of llc's binary interface.
 *
 * @param type what it holds: for a {@code byval} pointer, the type that is copied
 * @param pointeeAlignment the alignment that a kernel promises for what a pointer points to
 */
public record ParamSlot(Form form, Type type, long size, int alignment, int pointeeAlignment) {
  /** The ways to declare a slot. */
  public enum Form {
    /** A scalar of a device function, which has no type beyond its width. */
    BITS,
    /** A number or pointer of a kernel. */
    TYPED,
    /** An array of bytes. */
    BYTES,
    TEXTURE,
    SURFACE,
    SAMPLER
  }

  static ParamSlot ofDeviceFunction(Parameter parameter, ModuleContext module) {
    Type type = parameter.type();

    int widest = module.target().has(Feature.B128_REGISTERS) ? 127 : 64;
    return isScalar(parameter, widest)
        ? scalar(Form.BITS, type, Math.max(4, type.alignment()), 0)
        : bytes(parameter, false);
  }

  /** A returned pointer takes 64 bits even if it is short. */
  static ParamSlot ofResult(Parameter result, ModuleContext module) {
    return result.type().isPointer()
        ? scalar(Form.BITS, result.type(), Long.BYTES, 0)
        : ofDeviceFunction(result, module);
  }

  static ParamSlot ofKernel(Parameter parameter) {
    Type type = parameter.type();

    return isScalar(parameter, 64)
        ? scalar(kernelForm(parameter), type, type.alignment(), Math.max(1, parameter.alignment()))
        : bytes(parameter, true);
  }

  /** Whether it is an OpenCL image or sampler. */
  public boolean isHandle() {
    return form.compareTo(Form.TEXTURE) >= 0;
  }

  private static Form kernelForm(Parameter parameter) {
    if (parameter.hasAny(Parameter.SAMPLER)) {
      return Form.SAMPLER;
    }
    if (parameter.hasAny(Parameter.SURFACE)) {
      return Form.SURFACE;
    }
    return parameter.hasAny(Parameter.TEXTURE) ? Form.TEXTURE : Form.TYPED;
  }

  private static boolean isScalar(Parameter parameter, int widest) {
    Type type = parameter.type();
    return parameter.byValue() == null
        && type.isScalar()
        && type.bits() <= widest
        && !(type.isFloat() && type.bits() == 16);
  }

  private static ParamSlot scalar(Form form, Type type, int size, int pointeeAlignment) {
    return new ParamSlot(form, type, size, size, pointeeAlignment);
  }

  /** An empty struct takes a byte, as in C++, since PTX has no empty arrays. */
  private static ParamSlot bytes(Parameter parameter, boolean ofKernel) {
    Type type = Objects.requireNonNullElse(parameter.byValue(), parameter.type());
    return new ParamSlot(
        Form.BYTES, type, Math.max(1, type.size()), parameter.alignmentInSlot(ofKernel), 0);
  }
}
