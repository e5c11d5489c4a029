# shellcheck shell=sh
# Shared by bench/kernels and bench/corpus.

bench=$(CDPATH='' cd -P -- "$(dirname "$0")" && pwd)

# compare CLASS [OPTION...] builds the benchmarks if they are out of date, and runs one comparison.
compare() {
  jdk=$("$bench/../bin/find-jdk")
  jar=$bench/target/heddle-bench.jar
  if [ ! -f "$jar" ] || [ -n "$(find "$bench/src/main" "$bench"/../heddle-*/src/main -newer "$jar")" ]; then
    JAVA_HOME=$jdk mvn --batch-mode --quiet --file "$bench/../pom.xml" --projects bench --also-make \
      -DskipTests package >&2
    touch "$jar"
  fi
  class=dev.heddle.bench.kernels.$1
  shift
  exec "$jdk/bin/java" --enable-native-access=ALL-UNNAMED -cp "$jar" "$class" --home "$bench" "$@"
}
