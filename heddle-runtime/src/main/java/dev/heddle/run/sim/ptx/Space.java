package dev.heddle.run.sim.ptx;

import org.jspecify.annotations.Nullable;

/** PTX's state spaces, and generic addressing. */
public enum Space {
  GENERIC("generic"),
  REGISTER("reg"),
  GLOBAL("global"),
  CONST("const"),
  SHARED("shared"),
  CLUSTER("shared::cluster"),
  LOCAL("local"),
  PARAM("param");

  private final String spelling;

  Space(String spelling) {
    this.spelling = spelling;
  }

  /** Returns the space that a qualifier names, given without its dot. */
  public static @Nullable Space named(String word) {
    return switch (word) {
      case "reg" -> REGISTER;
      case "global" -> GLOBAL;
      case "const" -> CONST;
      case "shared", "shared::cta" -> SHARED;
      case "shared::cluster" -> CLUSTER;
      case "local" -> LOCAL;
      case "param", "param::entry", "param::func" -> PARAM;
      default -> null;
    };
  }

  @Override
  public String toString() {
    return spelling;
  }
}
