# shellcheck shell=sh disable=SC2154
# The part of bin/heddle that only a checkout needs: it keeps $built as new as the sources in $root.
# The stamp holds the checkout's folder and the JVM, and is as old as the start of the build.

# Sets $java. A deleted source counts as a change, because its folder is newer.
is_built() {
  [ -f "$built/stamp" ] && { IFS= read -r built_in && IFS= read -r java; } <"$built/stamp" &&
    [ "$built_in" = "$root" ] && [ -x "$java" ] &&
    [ -z "$(with_build_files newer_than_stamp)" ]
}

# Runs a command with more arguments: the files and trees whose change outdates a build or a server.
with_build_files() {
  "$@" "$built/stamp" "$java" "$root/bin" "$root/pom.xml" "$root"/heddle-*/pom.xml "$root"/heddle-*/src/main \
    "$root/heddle-cli/src/training"
}

newer_than_stamp() { find "$@" -newer "$built/stamp"; }

build() {
  mkdir -p "$built" || return 1
  (
    # macOS has no flock, so there the first use must be a single one.
    ! command -v flock >/dev/null || flock 9
    is_built || rebuild </dev/null >&2 9>&-
  ) 9>"$built/lock" && { read -r _ && IFS= read -r java; } <"$built/stamp"
}

rebuild() {
  jdk=$("$root/bin/find-jdk") || return 1
  if ! command -v mvn >/dev/null; then
    echo 'heddle: error: building Heddle needs Maven 3.8 or later; install it, so that mvn is on the PATH'
    return 1
  fi
  echo 'heddle: building; this happens once after each change to the sources'
  cd "$root" || return 1
  rm -rf "$built/stamp" "$built/heddle.aot" heddle-*/target/launcher
  printf '%s\n' "$root" "$jdk/bin/java" >"$built/next-stamp"
  if ! JAVA_HOME=$jdk MAVEN_OPTS="-XX:TieredStopAtLevel=1 -XX:+UseSerialGC ${MAVEN_OPTS:-}" \
    mvn --batch-mode --quiet -Dlauncher --projects heddle-cli --also-make package >"$built/maven.log" 2>&1; then
    cat "$built/maven.log"
    echo 'heddle: error: the build failed'
    return 1
  fi
  rm -rf "$built/modules"
  mv heddle-cli/target/launcher/modules "$built" && mv heddle-cli/target/launcher/*.jar "$built/modules" || return 1
  bin/train "$jdk/bin/java" "$built/heddle.aot" "--module-path=$built/modules" >"$built/training.log" 2>&1 ||
    echo "heddle: warning: starting will be slow, because training failed; see $built/training.log"
  mv "$built/next-stamp" "$built/stamp"
}
