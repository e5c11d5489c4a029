# shellcheck shell=sh disable=SC2034
# What the proofs share: $root is the checkout, and $work a folder outside it that goes away at the end.
set -eu
root=$(cd "$(dirname "$0")/.." && pwd)
work=$(mktemp -d)
trap 'clean_up; rm -rf "$work"' EXIT
cd "$work"

clean_up() { :; }

fail() {
  echo "$0: $1" >&2
  exit 1
}

# Unpacks the archive that mvn package made into a folder.
unpack() {
  mkdir -p "$1"
  tar -xzf "$root"/packaging/target/heddle-*.tar.gz -C "$1" --strip-components=1
}
