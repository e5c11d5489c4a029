# shellcheck shell=sh disable=SC2154
# The part of bin/heddle that chooses the JVM's options for one command, beyond bin/jvm.options.

# start_jvm ARGUMENT...: replaces this shell by Heddle.
start_jvm() {
  # Lists of options are split at blanks, but are no patterns.
  set -f
  choose_jit "$@"
  choose_memory
  fit_address_space
  [ -z "$serving" ] || heap="$heap -XX:ErgoHeapSizeLimit=2g"

  # A long simulation shows its progress on a terminal.
  terminal=
  [ ! -t 2 ] || terminal=-Dheddle.terminal=true

  [ -f "$cache" ] || cache=
  launch=run_main
  [ "$*" != --jvm-options ] || launch=print_for_embedding terminal=
  # shellcheck disable=SC2086 # These variables hold lists of options.
  $launch ${cache:+"-XX:AOTCache=$cache"} $jit $collector $heap $young $pages $space \
    $terminal "-Dheddle.root=$root" "-Dheddle.locale=$locale" "-Dheddle.server.home=$home" "-Dheddle.server.obstacle=$obstacle" \
    $HEDDLE_OPTS ${modules:+"--module-path=$modules"} --module dev.heddle.cli/dev.heddle.cli.Main "$@"
}

run_main() {
  set -- "$java" "@$root/bin/jvm.options" "$@"
  eval "$callers_exports"
  LC_ALL=C.UTF-8
  exec "$@"
}

# For native/jvm.c: the JVM's library and its options. Signals stay the host program's.
print_for_embedding() {
  printf '%s\0' "${java%/bin/java}/lib/server/libjvm.so" -Xrs -Djdk.module.main=dev.heddle.cli
  # For the library that expands fat binaries.
  printf '%s\0' "-Dheddle.jars=${modules:-$root/lib/cuda}" --sun-misc-unsafe-memory-access=allow
  grep '^-' "$root/bin/jvm.options" | tr '\n' '\0'
  for word; do
    [ "$word" != --module ] || break
    printf '%s\0' "$word"
  done
}

choose_jit() {
  # One compilation, or a few hundred, are over before the JVM's optimising compiler could pay for
  # itself. The profiles in the cache would only make it compile code that such a run hardly uses.
  jit='-XX:TieredStopAtLevel=1 -XX:-AOTReplayTraining'
  previous=
  for word; do
    case $previous in --batch | -batch) is_short_batch "$word" || tune_for_many_jobs ;; esac
    case $word in
      --batch=* | -batch=*) is_short_batch "${word#*=}" || tune_for_many_jobs ;;
      serve | --persistent_worker) tune_for_many_jobs ;;
    esac
    previous=$word
  done
  case $1 in run | replay | --jvm-options) jit= ;; esac
}

# A compiler's code is all branches. With less inlining and no work on loops, the optimising compiler
# is done in half the time. What the training run found lukewarm must not wait long for it.
tune_for_many_jobs() {
  jit=
  # A later JVM may have dropped some of these, and would refuse to start.
  grep -qs '^JAVA_VERSION="25' "${java%/bin/java}/release" || return
  jit='-XX:FreqInlineSize=150 -XX:InlineSmallCode=1000 -XX:Tier0ProfileDelayFactor=1 -XX:Tier2ProfileDelayFactor=4
    -XX:LoopUnrollLimit=0 -XX:-PartialPeelLoop -XX:-LoopUnswitching -XX:-UseProfiledLoopPredicate'
}

is_short_batch() { [ -f "$1" ] && [ -r "$1" ] && [ "$(wc -l <"$1")" -lt 500 ]; }

choose_memory() {
  # Huge pages save a tenth of the time. The JVM knows of them only on Linux, and warns if they are off.
  pages=
  { read -r pages </sys/kernel/mm/transparent_hugepage/enabled; } 2>/dev/null
  case $pages in
    *'[madvise]'*) pages=-XX:+UseTransparentHugePages ;;
    *) pages= ;;
  esac

  # By default the first heap grows with the machine's memory, and so would the resident size. A small
  # young generation also keeps the time in proportion to the input.
  # The JVM refuses to start, or warns, if these contradict the user's own choices.
  collector=-XX:+UseSerialGC
  heap=-Xms64m
  young=-Xmn32m
  for word in $HEDDLE_OPTS $JAVA_TOOL_OPTIONS $JDK_JAVA_OPTIONS; do
    case $word in
      -XX:+Use*GC) collector='' young='' ;;
      -Xmx*[gG]) heap= ;;
      -Xm[sx]* | -XX:*HeapSize=* | -XX:*RAM*) heap='' young='' ;;
      -Xmn* | -XX:*New*) young= ;;
    esac
  done
}

# The JVM and glibc reserve gigabytes that they never use, which counts under ulimit -v.
fit_address_space() {
  space=
  # shellcheck disable=SC3045 # Every shell has it.
  limit=$(ulimit -v 2>/dev/null)
  case $limit in '' | *[!0-9]*) return ;; esac
  [ "$limit" -lt 8388608 ] || return
  if [ "$limit" -lt 819200 ]; then
    echo "heddle: error: ulimit -v allows $((limit / 1024)) MB of address space, and Heddle needs 800" >&2
    exit 1
  fi
  export MALLOC_ARENA_MAX="${MALLOC_ARENA_MAX:-1}"
  # The JVM's own limit for the heap is half of the address space.
  space='-XX:CompressedClassSpaceSize=32m -XX:ReservedCodeCacheSize=48m'
}
