package dev.heddle.cli.cuda.api;

/**
 * What a function's name says about it.
 *
 * @param name the name without {@code _ptds} or {@code _ptsz}
 * @param perThread whether it had one of those, and so stream 0 is the thread's own
 */
record Symbol(String name, boolean perThread) {
  static Symbol of(String exported) {
    String name = exported.replaceFirst("_pt(ds|sz)$", "");
    return new Symbol(name, !name.equals(exported));
  }

  boolean isRuntime() {
    return name.startsWith("cuda") || name.startsWith("__cuda");
  }

  boolean isAsync() {
    return name.contains("Async");
  }
}
