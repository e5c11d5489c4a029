package dev.heddle.legalize;

import dev.heddle.ir.Body;
import dev.heddle.ir.Builder;
import dev.heddle.ir.Function;
import dev.heddle.ir.LaunchBound;
import dev.heddle.ir.Linkage;
import dev.heddle.transform.Cloner;
import dev.heddle.transform.Region;
import dev.heddle.util.IntList;
import java.util.List;

/** Makes a second function with the same code. */
final class Copies {
  private Copies() {}

  static Function of(Function original, String name, Linkage linkage) {
    Function copy = new Function(name, original.signature());
    copy.setLinkage(linkage);
    copy.setPosition(original.position());
    copy.setAttributes(original.attributes());
    copy.setSubprogram(original.subprogram());
    for (LaunchBound bound : LaunchBound.values()) {
      List<Integer> numbers = original.launchBound(bound);
      if (numbers != null) {
        copy.setLaunchBound(bound, numbers);
      }
    }
    Body source = original.body();
    Builder builder = new Builder(new Body(copy, source.valueCount()));
    Cloner cloner = new Cloner(source, builder);
    for (int i = 0; i < source.parameterCount(); i++) {
      cloner.map(source.parameter(i), builder.body().parameter(i));
    }
    cloner.copy(Region.of(source), Body.NO_BLOCK);
    IntList returns = cloner.returns();
    for (int i = 0; i < returns.size(); i += 2) {
      builder.atEnd(returns.get(i));
      builder.returnValue(returns.get(i + 1));
    }
    copy.setBody(builder.body());
    return copy;
  }
}
