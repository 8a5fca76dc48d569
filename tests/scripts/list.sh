#!/usr/bin/env bash
# `tenon list`, the search order, bad plugin files, and completion.
source "$(dirname "$0")/../harness/script.sh"

mkdir first second
cp "$PLUGINS/mark0000.so" first/
cp "$PLUGINS/mark0000.so" second/
printf '[plugins]\npath = second\n[pipeline.mine]\npasses = mark0000\n' >tenon.ini

expect 0 tenon list passes
has out "$PWD/second/mark0000.so"
has out "symbol-dce"
lacks out "dialects"
expect 0 tenon list plugins --plugin-dir first
grep -q "second/mark0000.so.*shadowed by $PWD/first/mark0000.so" out
expect 0 tenon list pipelines
grep -q "mine .*tenon.ini" out
expect 1 tenon list pases
has err "'passes'"

expect 0 tenon list --json
python3 - <<'END'
import json
listed = json.load(open("out"))
assert {"plugins", "passes", "dialects", "pipelines"} <= listed.keys()
assert [each["plugin"] for each in listed["passes"] if each["name"] == "mark0000"] == ["mark0000"]
END

# The host has no pass of its own.
expect 1 tenon-opt --no-default-plugins --cse /dev/null
has err "cse"

head -c 3000 first/mark0000.so >second/cut.so
expect 0 tenon-opt --plugin-dir second --mark0000 /dev/null
has err "warning: cannot load the plugin $PWD/second/cut.so: the file is cut short"
expect 1 tenon-opt --load-pass-plugin second/cut.so /dev/null
has err "error: cannot load the plugin $PWD/second/cut.so: the file is cut short"

expect 0 tenon-opt /dev/null
lacks err "registry:"
expect 0 env TENON_LOG_REGISTRY=1 tenon-opt --plugin-dir first /dev/null
has err "registry: added plugin mark0000 ($PWD/first/mark0000.so)"
has err "registry: added pass mark0000 (mark0000)"

# shellcheck source=../../packaging/tenon.bash
source "$BUILD/share/bash-completion/completions/tenon"
completed() {
  COMP_WORDS=("$@") COMP_CWORD=$(($# - 1))
  _tenon "$1" "${*: -1}" "${*: -2:1}"
  echo "${COMPREPLY[*]}"
}
test "$(completed tenon wa)" = watch
test "$(completed tenon run -p mi)" = mine
test "$(completed tenon explain symbol-d)" = symbol-dce
test "$(completed tenon list --js)" = --json
test "$(completed tenon-opt --symbol-d)" = --symbol-dce

# Libraries are never looked for in the current folder.
echo "not a library" >libc.so.6
expect 0 "$BUILD/bin/tenon" --version
