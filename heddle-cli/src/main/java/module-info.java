/** The {@code heddle} command. */
module dev.heddle.cli {
  requires com.google.gson;
  requires dev.heddle.compiler;
  requires dev.heddle.runtime;
  requires jdk.unsupported; // for aircompressor, which is loaded from its jar
  requires static org.jspecify;
}
