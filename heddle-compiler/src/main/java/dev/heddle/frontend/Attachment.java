package dev.heddle.frontend;

import java.util.List;

/** The kinds of metadata on an instruction that make a difference, other than its location. */
public enum Attachment {
  TYPE("tbaa"),
  LOOP("llvm.loop"),
  RANGE("range"),
  SCOPES("alias.scope"),
  OTHER_SCOPES("noalias"),
  INVARIANT("invariant.load"),
  NON_NULL("nonnull"),
  DEFINED("noundef"),
  ALIGNMENT("align"),
  STREAMING("nontemporal"),
  CALL_ALIGNMENT("callalign");

  public static final List<Attachment> ALL = List.of(values());

  private final String label;

  Attachment(String label) {
    this.label = label;
  }

  /** Its name in LLVM. */
  public String label() {
    return label;
  }
}
