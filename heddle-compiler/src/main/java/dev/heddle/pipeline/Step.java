package dev.heddle.pipeline;

/** A pass, or several in some order: what a {@link Schedule} is made of. */
interface Step {
  /** Returns whether it changed the function. */
  boolean run(Job job);

  /** Runs the steps in order. */
  static Step all(Step... steps) {
    return job -> {
      boolean changed = false;
      for (Step step : steps) {
        changed |= step.run(job);
      }
      return changed;
    };
  }

  /** Runs the steps in order if the condition holds before the first. */
  static Step when(When condition, Step... steps) {
    Step all = all(steps);
    return job -> condition.holds(job) && all.run(job);
  }

  /** Runs this step, and the others only if it changed something. */
  default Step then(Step... others) {
    Step all = all(others);
    return job -> {
      boolean changed = run(job);
      if (changed) {
        all.run(job);
      }
      return changed;
    };
  }

  /** Runs the steps in rounds, until one changes nothing or so many have run. */
  static Step repeat(int rounds, Step... steps) {
    Step all = all(steps);
    return job -> {
      int round = 0;
      while (round < rounds && all.run(job)) {
        round++;
      }
      return round > 0;
    };
  }

  /** Runs steps whose changes are no reason for another round. */
  static Step quietly(Step... steps) {
    Step all = all(steps);
    return job -> {
      all.run(job);
      return false;
    };
  }
}
