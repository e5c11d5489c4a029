package dev.heddle.opt.inline;

import static dev.heddle.ir.Body.NONE;

import dev.heddle.analysis.Aliases;
import dev.heddle.ir.Access;
import dev.heddle.ir.AliasTags;
import dev.heddle.ir.AliasTags.Domain;
import dev.heddle.ir.AliasTags.Scopes;
import dev.heddle.ir.Body;
import dev.heddle.ir.Op;
import dev.heddle.ir.Parameter;
import dev.heddle.util.IntList;

/**
 * Says on each access of a function what its {@code noalias} parameters promise, so that the
 * promise outlives them when the function is inlined.
 */
final class ParameterScopes {
  private ParameterScopes() {}

  static void tag(Body body) {
    IntList restricted = new IntList(0);
    for (int i = 0; i < body.parameterCount() && restricted.size() < Long.SIZE; i++) {
      Parameter parameter = body.declaration(body.parameter(i));
      // A result's memory is nearly always a caller's slot, which needs no promise.
      if (parameter.hasAny(Parameter.NO_ALIAS) && !parameter.hasAny(Parameter.STRUCT_RETURN)) {
        restricted.add(body.parameter(i));
      }
    }
    if (restricted.isEmpty() || !body.mayContain(Op.STORE)) {
      return;
    }
    Aliases aliases = new Aliases(body);
    Domain domain = new Domain();
    for (int block = 0; block < body.blockCount(); block++) {
      for (int value = body.first(block); value != NONE; value = body.next(value)) {
        boolean transfers = body.is(value, Op.LOAD) || body.is(value, Op.STORE);
        if (transfers && Access.isPlain(body.immediate(value))) {
          Scopes scopes = scopesOf(body.operand(value, 0), restricted, aliases, domain);
          body.setPayload(value, AliasTags.adding(AliasTags.of(body, value), scopes));
        }
      }
    }
  }

  private static Scopes scopesOf(int pointer, IntList restricted, Aliases aliases, Domain domain) {
    int origin = aliases.origins().of(pointer);
    long within = 0;
    long apart = 0;
    for (int i = 0; i < restricted.size(); i++) {
      if (restricted.get(i) == origin) {
        within |= 1L << i;
      } else if (aliases.isApartFrom(restricted.get(i), origin)) {
        apart |= 1L << i;
      }
    }
    return new Scopes(domain, within, apart);
  }
}
