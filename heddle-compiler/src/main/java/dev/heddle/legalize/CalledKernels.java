package dev.heddle.legalize;

import dev.heddle.ir.Attribute;
import dev.heddle.ir.Body;
import dev.heddle.ir.Function;
import dev.heddle.ir.IrModule;
import dev.heddle.ir.Linkage;
import dev.heddle.ir.Op;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** PTX cannot call a kernel, so such a call goes to a device function with the kernel's code. */
public final class CalledKernels {
  private CalledKernels() {}

  public static void run(IrModule module) {
    Map<Function, Function> twins = new HashMap<>();
    List<Function> functions = module.definitions();
    for (int i = 0; i < functions.size(); i++) {
      Body body = functions.get(i).body();
      for (int call = body.mayContain(Op.CALL) ? body.valueCount() - 1 : 0; call > 0; call--) {
        Function callee = body.is(call, Op.CALL) ? body.callee(call) : null;
        if (callee == null || !callee.isKernel()) {
          continue;
        }
        if (callee.isDeclaration()) {
          throw body.error(call, callee + " is another module's kernel, which cannot be called");
        }
        Function twin = twins.get(callee);
        if (twin == null) {
          twin = Copies.of(callee, callee.name() + "$device", Linkage.INTERNAL);
          twin.setAttributes(twin.attributes() & ~Attribute.KERNEL);
          module.addRenaming(twin);
          functions.add(twin);
          twins.put(callee, twin);
        }
        body.setOperand(call, 0, body.address(twin));
      }
    }
  }
}
