# shellcheck shell=bash
# What the test scripts share. A script runs in an empty folder with a space in its name, has the
# built commands on its PATH, and fails at the first command that does.
set -euo pipefail

SOURCE=$(realpath "$(dirname "${BASH_SOURCE[0]}")/../..")
BUILD=$(realpath "${TENON_BUILD:-$SOURCE/build}")
export SOURCE BUILD PLUGINS=$BUILD/test-plugins PATH=$BUILD/bin:$PATH
# What a script compiles must have the sanitizers of the library.
export CFLAGS=${SANITIZER_FLAGS:-}

SCRATCH=$(mktemp -d "${TMPDIR:-/tmp}/tenon test.XXXXXX")
cd "$SCRATCH"
clean_up() {
  jobs -p | xargs -r kill 2>/dev/null || true
  wait
  rm -rf "$SCRATCH"
}
trap clean_up EXIT
trap 'echo "$0:$LINENO: failed: $BASH_COMMAND" >&2' ERR

fail() {
  echo "$0:${BASH_LINENO[-2]}: $*" >&2
  exit 1
}

skip() {
  echo "skipped: $*"
  exit 77
}

# expect STATUS COMMAND... leaves what the command prints in the files `out` and `err`.
expect() {
  local wanted=$1 status=0
  shift
  "$@" >out 2>err || status=$?
  [ "$status" = "$wanted" ] || fail "'$*' ended with status $status, not $wanted:"$'\n'"$(cat err)"
}

# has FILE TEXT, and lacks FILE TEXT, look for plain text.
has() { grep -qF -- "$2" "$1" || fail "'$2' is not in $1:"$'\n'"$(head -n 60 "$1")"; }
lacks() { ! grep -qF -- "$2" "$1" || fail "'$2' is in $1:"$'\n'"$(head -n 60 "$1")"; }

# eventually COMMAND... waits until the command succeeds, for a minute at most.
eventually() {
  local deadline=$((SECONDS + 60))
  until ("$@") 2>/dev/null; do
    ((SECONDS < deadline)) || { "$@" || fail "'$*' never succeeded"; }
    sleep 0.02
  done
}
