/** The {@code heddle} command. */
module dev.heddle.cli {
  requires com.google.gson;
  requires dev.heddle.compiler;
  requires dev.heddle.runtime;
  requires static org.jspecify;
}
