# shellcheck shell=sh disable=SC2034,SC2154,SC3013,SC3067 # POSIX has had -ef since 2024, and every sh has -O.
# The part of bin/heddle that hands a job to the background compiler of the installation in $root.
# The comment of the package dev.heddle.cli.server describes the protocol. A process started here
# costs as much as a small compilation, so nearly all of it is built into the shell.

# Sets $home, the folder of this user's servers, and $obstacle if this caller must do without them.
survey() {
  user='' obstacle=''
  { while read -r field user _ && [ "$field" != Uid: ]; do :; done </proc/self/status; } 2>/dev/null
  home=/tmp/heddle-$user
  case $XDG_RUNTIME_DIR in /*) [ ! -O "$XDG_RUNTIME_DIR" ] || home=$XDG_RUNTIME_DIR/heddle ;; esac
  if [ "${HEDDLE_SERVER:-on}" != on ]; then
    obstacle='HEDDLE_SERVER is off'
  elif [ -z "$user" ]; then
    obstacle="it needs Linux's /proc"
  elif [ -n "$HEDDLE_OPTS$JAVA_TOOL_OPTIONS$JDK_JAVA_OPTIONS$_JAVA_OPTIONS" ]; then
    obstacle='the environment has options for the JVM'
  elif [ -n "$LD_PRELOAD" ]; then
    obstacle='LD_PRELOAD may change what files look like'
  elif ! hash sleep cat 2>/dev/null; then
    obstacle='sleep and cat must be on the PATH'
  fi
}

# Sets $folder and $server, if there is a server that sees the files and processes that we see.
# Linux hides these links from a process that is in a sandbox of its own, and the other way round.
find_server() {
  [ -O "$home" ] && [ ! -L "$home" ] || return 1
  for folder in "$home"/*; do
    [ "$folder/installation" -ef "$root" ] && [ -O "$folder" ] && read -r server <"$folder/pid" &&
      is_alive && [ -O "/proc/$server" ] && [ "/proc/$server/root" -ef / ] &&
      shares mnt && shares pid && shares user && return
  done
} 2>/dev/null

is_alive() { [ "/proc/$server/fd/0" -ef "$folder/requests" ]; }

shares() { [ "/proc/$server/ns/$1" -ef "/proc/self/ns/$1" ]; }

# hand_over COUNT: exits with the status of the job in our last COUNT arguments, or returns if this
# process has to do it after all.
hand_over() {
  find_server || return
  ticket=$folder/ticket-$$
  for spooled in no yes; do
    { call "start $1 $spooled" 8<>"$ticket" 9<>"$folder/requests"; } 7>&2 2>/dev/null || return
  done
}

# Succeeds if standard input has been spooled for a second call. Standard error is descriptor 7.
call() {
  await "$1" && read -r status lines bytes <&8 || return
  if [ "$status" = input ]; then
    { reason=$(LC_ALL=C cat 2>&1 >&9) || fail 'cannot read standard input'; } 9>>/proc/self/fd/8 && exec <&8
    return
  fi
  trap '' PIPE
  reason=
  while [ "$lines" -gt 0 ] && IFS= read -r line <&8; do
    printf '%s\n' "$line" >&7
    lines=$((lines - 1))
  done
  [ "$bytes" = 0 ] || { reason=$(LC_ALL=C cat <&8 2>&1 >&9); } 9>&1 || fail 'cannot write to standard output'
  exit "$status"
}

# Sends a request, and succeeds when the server has answered it by killing the sleeper.
await() {
  request=$1 silent=0
  while :; do
    sleep 1 >&- 7>&- &
    echo "$! $$ $request" >&9
    wait $!
    case $? in 137) return 0 ;; 0) ;; *) return 1 ;; esac
    is_alive || return
    if [ ! -e "$ticket" ]; then
      silent=0
      true >"$ticket" || return
    elif [ $((silent += 1)) = 5 ]; then
      # Should it come to life again, it must not write over what this process will have written.
      kill -KILL "$server"
      return 1
    fi
    request='wait'
  done
}

fail() {
  # If the stream is closed, cat does not even start.
  reason=${reason:-Bad file descriptor}
  printf 'heddle: error: %s: %s\n' "$1" "${reason##*: }" >&7
  exit 1
}
