package dev.heddle.opt.inline;

import static dev.heddle.ir.Body.NONE;

import dev.heddle.analysis.CallGraph;
import dev.heddle.analysis.Cfg;
import dev.heddle.analysis.Effects;
import dev.heddle.ir.Attribute;
import dev.heddle.ir.Body;
import dev.heddle.ir.Function;
import dev.heddle.ir.IrModule;
import dev.heddle.ir.Op;
import dev.heddle.transform.CleanControlFlow;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * Inlines a module bottom-up. For each of the {@link CallGraph#waves} in turn, the caller optimises
 * its functions, in parallel if it likes and with {@link #run} among the passes, then calls {@link
 * #finish}. Only functions of finished waves are inlined, so the order within a wave is of no
 * consequence.
 *
 * <p>An {@code alwaysinline} call is inlined, or else the compilation fails. In a very long chain
 * of them some are postponed, and the first caller that is sure to stay inlines those top-down.
 *
 * <pre>
 *   f(x) { return x + 1; }   =>   r = a + 1
 *   r = f(a)
 * </pre>
 */
public final class Inliner {
  /** How many instructions one function may take in by choice. */
  private static final int GROWTH = 1 << 20;

  /** How many {@code alwaysinline} may copy in a module, besides so many for each of its values. */
  private static final int FORCED_COPIES = 1 << 20;

  private static final int FORCED_COPIES_PER_VALUE = 256;

  /** What has been inlined into one function. Only that function's thread touches it. */
  private static final class Account {
    int growth;
    int depth;

    /** Whether the body holds {@code alwaysinline} calls that are yet to be inlined. */
    boolean hasPostponed;
  }

  private final IrModule module;
  private final CallGraph graph;
  private final @Nullable Account[] accounts;
  private final Map<Function, CalleeSummary> callees = new HashMap<>();
  private final AtomicLong forcedCopies = new AtomicLong();
  private final long forcedLimit;

  /** The first copy of a function that vanishes only moves its code, and costs nothing. */
  private final Set<Function> moved = ConcurrentHashMap.newKeySet();

  public Inliner(IrModule module, CallGraph graph) {
    this.module = module;
    this.graph = graph;
    accounts = new Account[module.globals().size()];
    long values = 0;
    for (Function function : module.definitions()) {
      values += function.body().valueCount();
    }
    forcedLimit = FORCED_COPIES + FORCED_COPIES_PER_VALUE * values;
  }

  /** Inlines the calls that a body has now. */
  public boolean run(Body body) {
    if (!body.mayContain(Op.CALL) || callees.isEmpty()) {
      return false;
    }
    Account account = accountOf(body.function());
    boolean changed = inlineOnce(body, account);
    while (account.hasPostponed && !vanishes(body.function())) {
      account.hasPostponed = false;
      CleanControlFlow.run(body);
      inlineOnce(body, account);
    }
    if (changed) {
      // A callee that turns out never to return strands the code after its call.
      CleanControlFlow.run(body);
    }
    return changed;
  }

  private boolean inlineOnce(Body body, Account account) {
    boolean changed = false;
    CallExpander expander = new CallExpander(body);
    // Dominators come first, so that a result which folds is seen by the calls that it feeds.
    Cfg cfg = Cfg.of(body);
    for (int rank = 0; rank < cfg.size(); rank++) {
      int block = cfg.block(rank);
      for (int value = body.first(block); value != NONE; ) {
        int next = body.next(value);
        CalleeSummary callee = body.is(value, Op.CALL) ? callees.get(body.callee(value)) : null;
        if (callee != null && callee.fits(body, value) && admit(body, value, callee, account)) {
          account.depth = Math.max(account.depth, callee.depth() + 1);
          account.hasPostponed |= accountOf(callee.function()).hasPostponed;
          expander.expand(value, callee.region(), cfg.mayRepeat(block));
          changed = true;
        } else {
          expander.keep(value);
        }
        value = next;
      }
      expander.finishBlock(block);
    }
    if (changed) {
      expander.finish();
    }
    return changed;
  }

  /** Tells whether to inline a call now, and if so charges for it. */
  private boolean admit(Body body, int call, CalleeSummary callee, Account account) {
    if ((Effects.callAttributes(body, call) & Attribute.ALWAYS_INLINE) == 0) {
      boolean admitted = account.growth < GROWTH && callee.pays(body, call);
      account.growth += admitted ? callee.instructions() : 0;
      return admitted;
    }
    if (callee.isDeep() && vanishes(body.function())) {
      account.hasPostponed = true;
      return false;
    }
    boolean onlyMoves = vanishes(callee.function()) && moved.add(callee.function());
    if (!onlyMoves && forcedCopies.addAndGet(callee.instructions()) > forcedLimit) {
      throw body.error(
          call,
          "inlining "
              + callee.function()
              + " takes this module past its limit of "
              + forcedLimit
              + " instructions copied for alwaysinline; remove that attribute from a large function");
    }
    return true;
  }

  /** Whether all callers will inline the function, after which nothing needs it. */
  private static boolean vanishes(Function function) {
    return function.hasAny(Attribute.ALWAYS_INLINE)
        && !function.isKernel()
        && function.linkage().isDiscardable();
  }

  /** Makes a wave's functions available to later ones. Their bodies must not change meanwhile. */
  public void finish(List<Function> wave) {
    for (Function function : wave) {
      int references = graph.references(function);
      boolean mayStay = references > 0;
      if (references > 0) {
        CalleeSummary callee = CalleeSummary.of(function, accountOf(function).depth, references);
        if (callee != null) {
          callees.put(function, callee);
          ParameterScopes.tag(function.body());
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
