package dev.heddle.cli.cuda.api;

import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Makes a method the body of some C functions, and of their {@code _ptds} and {@code _ptsz} forms.
 * {@link Call} says what its parameters can be. It succeeds by returning nothing; a {@code Result}
 * is an answer that is no failure, and a {@code Pointer} or a {@code long} is returned as it is.
 */
@Retention(RetentionPolicy.RUNTIME)
@Target(java.lang.annotation.ElementType.METHOD)
@interface Exported {
  /** The names, with blanks between them. */
  String value();
}
