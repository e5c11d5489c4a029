package dev.heddle.ir;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.List;
import org.junit.jupiter.api.Test;

/** The indices of a module's symbols. */
class IrModuleTest {
  private final IrModule module = new IrModule(false);
  private final Global first = declare(module, "first");
  private final Global second = declare(module, "second");
  private final Global third = declare(module, "third");

  @Test
  void removalRenumbersWhatIsLeft() {
    module.removeIf(symbol -> module.indexOf(symbol) == 1);
    assertEquals(List.of(first, third), module.globals());
    assertEquals(1, module.indexOf(third));
    assertEquals(-1, module.indexOf(second));
    assertNull(module.find("second"));
  }

  @Test
  void aSetTellsApartTheSymbolsOfTwoModules() {
    Global foreign = declare(new IrModule(false), "first");
    SymbolSet set = new SymbolSet(module);
    assertTrue(set.add(foreign));
    assertFalse(set.contains(first));
    assertTrue(set.add(first));
    assertFalse(set.add(first));
    assertFalse(set.add(foreign));
  }

  private static Global declare(IrModule module, String name) {
    return module.declare(name, Signature.of(Type.VOID), 0);
  }
}
