package dev.heddle.opt.loop;

import static dev.heddle.ir.Body.NONE;

import dev.heddle.analysis.Linear;
import dev.heddle.analysis.Linear.Widening;
import dev.heddle.ir.Body;
import dev.heddle.ir.Flag;
import dev.heddle.ir.Op;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/**
 * Subtracts one address from another. It opens the latest sum or product first and lets equal terms
 * cancel, so what both addresses share is never taken apart.
 *
 * <pre>
 *   &amp;p[(k + 2) * n + j + 1] - &amp;p[k * n + j]   =>   8 * n + 4
 * </pre>
 */
final class AddressTerms {
  private static final int STEPS = 24;

  /** {@code times * stride + bytes}, with the stride widened. It is none in a constant distance. */
  record Distance(int stride, Widening widening, long times, long bytes) {
    static final Distance ZERO = new Distance(NONE, Widening.NONE, 0, 0);

    Distance less(long strides) {
      return new Distance(stride, widening, times - strides, bytes);
    }
  }

  private record Factor(int value, Widening widening) {}

  /** A multiple of one factor, or of the product of two. */
  private static final class Term {
    Factor first;
    @Nullable Factor second;
    long times;

    /** Whether an access that has run shows that nothing in it overflowed. */
    boolean proven;

    /** The factor to take apart next, if one can be. */
    @Nullable Factor open;

    Term(Factor first, @Nullable Factor second) {
      this.first = first;
      this.second = second;
    }
  }

  private final Body body;
  private final Linear linear;
  private final List<Term> terms = new ArrayList<>();
  private @Nullable IntPredicate given;
  private long bytes;

  AddressTerms(Body body) {
    this.body = body;
    linear = new Linear(body);
  }

  /**
   * How far an address that is being accessed lies from an earlier one, or null.
   *
   * @param given null if the earlier one was accessed too. Otherwise it stands for its {@link
   *     WideAddress}, and this says which values that takes as they are.
   */
  @Nullable Distance between(int earlier, int address, @Nullable IntPredicate given) {
    this.given = given;
    terms.clear();
    bytes = 0;
    add(1, new Factor(address, Widening.NONE), null, true);
    add(-1, new Factor(earlier, Widening.NONE), null, given == null);
    for (int step = 0; step < STEPS; step++) {
      if (terms.isEmpty()) {
        return new Distance(NONE, Widening.NONE, 0, bytes);
      }
      Term only = terms.getFirst();
      if (terms.size() == 1 && isStride(only)) {
        return new Distance(only.first.value, only.first.widening, only.times, bytes);
      }
      if (!openLatest()) {
        break;
      }
    }
    return null;
  }

  /** Whether one wide multiply-add takes the term, and no constant is left to take out of it. */
  private boolean isStride(Term term) {
    int value = term.first.value;
    boolean hidesConstant =
        term.open != null && (linear.isExtension(value) || body.isConstant(linear.right(value)));
    return term.second == null
        && !hidesConstant
        && body.type(value).isInteger()
        && (term.proven || isGiven(value))
        && term.times == (int) term.times
        && (term.times > 0 || term.first.widening != Widening.UNSIGNED);
  }

  private boolean openLatest() {
    Term latest = null;
    Factor factor = null;
    for (Term term : terms) {
      if (term.open != null && (factor == null || term.open.value > factor.value)) {
        latest = term;
        factor = term.open;
      }
    }
    if (latest == null || factor == null) {
      return false;
    }
    terms.remove(latest);
    open(latest, factor, isSame(factor, latest.first) ? latest.second : latest.first);
    return true;
  }

  private void open(Term term, Factor factor, @Nullable Factor other) {
    int value = factor.value;
    Widening inner = linear.ofOperands(value, factor.widening);
    Factor left = new Factor(linear.left(value), inner);
    if (linear.isExtension(value)) {
      add(term.times, left, other, term.proven);
      return;
    }
    Factor right = new Factor(linear.right(value), inner);
    long scale = linear.factor(value, factor.widening);
    if (scale != 0) {
      add(term.times * scale, left, other, term.proven);
    } else if (body.is(value, Op.MUL)) {
      add(term.times, left, right, term.proven);
    } else {
      add(term.times, left, other, term.proven);
      add(body.is(value, Op.SUB) ? -term.times : term.times, right, other, term.proven);
    }
  }

  private void add(long times, Factor first, @Nullable Factor second, boolean proven) {
    if (second != null && isNumber(second)) {
      add(times * linear.number(second.value, second.widening), first, null, proven);
    } else if (second != null && (isNumber(first) || second.value > first.value)) {
      addProduct(times, second, first, proven);
    } else if (isNumber(first)) {
      bytes += times * linear.number(first.value, first.widening);
    } else {
      merge(times, first, second, proven);
    }
  }

  private void addProduct(long times, Factor later, Factor other, boolean proven) {
    if (isNumber(other)) {
      add(times, later, other, proven);
    } else {
      merge(times, later, other, proven);
    }
  }

  private void merge(long times, Factor first, @Nullable Factor second, boolean proven) {
    Term term = find(first, second);
    term.times += times;
    term.proven |= proven;
    if (term.times == 0) {
      terms.remove(term);
    } else if (mayOpen(term, term.first)) {
      term.open = term.first;
    } else if (term.second != null && mayOpen(term, term.second)) {
      term.open = term.second;
    }
  }

  /** Equal factors that differ in what they know of their sign are merged as merely signed. */
  private Term find(Factor first, @Nullable Factor second) {
    for (Term term : terms) {
      if (isSame(term.first, first)
          && isSame(term.second, second)
          && widenAlike(term.first, first)
          && widenAlike(term.second, second)) {
        term.first = weaker(term.first, first);
        term.second = term.second == null || second == null ? null : weaker(term.second, second);
        term.open = null;
        return term;
      }
    }
    terms.add(new Term(first, second));
    return terms.getLast();
  }

  /**
   * A wide address takes a sum apart by its {@code nuw} if its own access says that the sum is not
   * negative. Where that access does not run, the sum may be negative, and so extend to another.
   */
  private boolean widenAlike(@Nullable Factor a, @Nullable Factor b) {
    return given == null
        || a == null
        || b == null
        || a.widening == b.widening
        || isGiven(a.value)
        || !(body.hasAll(a.value, Flag.NUW) || body.is(a.value, Op.OR));
  }

  private static Factor weaker(Factor a, Factor b) {
    return a.widening == Widening.NON_NEGATIVE ? b : a;
  }

  private boolean mayOpen(Term term, Factor factor) {
    int value = factor.value;
    boolean thirdFactor =
        term.second != null && body.is(value, Op.MUL) && linear.factor(value, factor.widening) == 0;
    return !thirdFactor
        && (term.proven || !isGiven(value))
        && linear.distributes(value, factor.widening);
  }

  private boolean isGiven(int value) {
    return given != null && given.test(value);
  }

  private boolean isNumber(Factor factor) {
    return body.isConstant(factor.value) && body.type(factor.value).isInteger();
  }

  private static boolean isSame(@Nullable Factor a, @Nullable Factor b) {
    if (a == null || b == null) {
      return a == null && b == null;
    }
    return a.value == b.value && a.widening.isSigned() == b.widening.isSigned();
  }
}
