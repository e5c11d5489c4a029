/** A program that uses Heddle as a library. */
module example {
  requires dev.heddle.compiler;
  requires dev.heddle.runtime;
}
