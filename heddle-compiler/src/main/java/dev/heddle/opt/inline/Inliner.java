package dev.heddle.opt.inline;

import static dev.heddle.ir.Body.NONE;

import dev.heddle.analysis.CallGraph;
import dev.heddle.analysis.Cfg;
import dev.heddle.ir.Body;
import dev.heddle.ir.Function;
import dev.heddle.ir.IrModule;
import dev.heddle.ir.Op;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Inlines a module bottom-up. For each of the {@link CallGraph#waves} in turn, the caller optimises
 * its functions, in parallel if it likes and with {@link #run} among the passes, then calls {@link
 * #finish}. Only functions of finished waves are inlined, so the order within a wave is of no
 * consequence.
 */
public final class Inliner {
  /** How many instructions one function may take in. */
  private static final int GROWTH = 1 << 20;

  /** What has been inlined into one function. Only that function's thread touches it. */
  private static final class Account {
    int growth;
    long work;
  }

  private final IrModule module;
  private final CallGraph graph;
  private final @Nullable Account[] accounts;
  private final Map<Function, CalleeSummary> callees = new HashMap<>();

  public Inliner(IrModule module, CallGraph graph) {
    this.module = module;
    this.graph = graph;
    accounts = new Account[module.globals().size()];
  }

  /** Inlines the calls that a body has now. Its control flow needs cleaning afterwards. */
  public boolean run(Body body) {
    if (!body.mayContain(Op.CALL) || callees.isEmpty()) {
      return false;
    }
    Account account = accountOf(body.function());
    int before = account.growth;
    CallExpander expander = new CallExpander(body);
    // Dominators come first, so that a result which folds is seen by the calls that it feeds.
    Cfg cfg = Cfg.of(body);
    for (int rank = 0; rank < cfg.size(); rank++) {
      int block = cfg.block(rank);
      for (int value = body.first(block); value != NONE; ) {
        int next = body.next(value);
        CalleeSummary callee = body.is(value, Op.CALL) ? callees.get(body.callee(value)) : null;
        if (callee != null && account.growth < GROWTH && callee.suits(body, value)) {
          account.growth += callee.instructions();
          account.work += callee.work() + callee.instructions();
          expander.expand(value, callee.region());
        } else {
          expander.keep(value);
        }
        value = next;
      }
      expander.finishBlock(block);
    }
    if (account.growth == before) {
      return false;
    }
    expander.finish();
    return true;
  }

  /** Makes a wave's functions available to later ones. Their bodies must not change meanwhile. */
  public void finish(List<Function> wave) {
    for (Function function : wave) {
      int references = graph.references(function);
      boolean mayStay = references > 0;
      if (references > 0) {
        CalleeSummary callee = CalleeSummary.of(function, accountOf(function).work, references);
        if (callee != null) {
          callees.put(function, callee);
          mayStay = !callee.isAlwaysWorthIt();
        }
      }
      if (mayStay || passesOnCopies(function)) {
        InferAttributes.run(function);
      }
    }
  }

  private static boolean passesOnCopies(Function function) {
    return function.body().mayContain(Op.CALL)
        && function.signature().parameters().stream().anyMatch(each -> each.byValue() != null);
  }

  private Account accountOf(Function function) {
    int index = module.indexOf(function);
    Account account = accounts[index];
    if (account == null) {
      account = new Account();
      accounts[index] = account;
    }
    return account;
  }
}
