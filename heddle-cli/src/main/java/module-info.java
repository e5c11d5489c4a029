/** The {@code heddle} command. */
module dev.heddle.cli {
  requires dev.heddle.compiler;
  requires dev.heddle.runtime;
  requires static org.jspecify;
}
