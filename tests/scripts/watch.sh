#!/usr/bin/env bash
# `tenon watch` resumes at the right pass, and outlives all that can go wrong.
source "$(dirname "$0")/../harness/script.sh"

# mark NUMBER VALUE writes the plugin whose pass markNUMBER sets an attribute to VALUE.
mark() { LC_ALL=C sed "s/mark0000/mark$1/g; s/MARK:first/MARK:$2/" "$PLUGINS/mark0000.so" >"mark$1.so"; }

configure() {
  cat >tenon.ini <<END
[plugins]
path = .
[pipeline.default]
passes = $1
[watch]
sources = src
build = sh src/deep/build.sh
timeout = ${2:-0}
END
}

# after COMMAND... makes a change, and waits for the line that ends Tenon's answer.
after() {
  : >log
  "$@"
  eventually grep -q '^tenon: .* ms$' log
}

save() { echo "$2" >"$1"; }

mkdir -p src/deep
save src/deep/build.sh true
cp "$SOURCE/plugin-sdk/templates/pass/example.mlir" input.mlir
cp "$SOURCE/plugin-sdk/templates/rules/NAME.rules" shift.rules
for number in 0001 0002 0003; do mark $number first; done
configure "mark0001, mark0002, shift, mark0003"

expect 1 tenon watch input.mlir -o ./input.mlir
expect 1 tenon watch -
expect 1 tenon watch src
has err "regular file"
start() { env --default-signal=INT tenon watch input.mlir -o result.mlir >>log 2>&1 & }
after start
watcher=$!
has result.mlir arith.shli

after mark 0002 other
has log "reloaded mark0002.so; ran 3 of 4 passes, from mark0002"
lacks log "mark0001 runs"
grep -q '^+.*test.mark0002 = "other"' log
has result.mlir 'test.mark0002 = "other"'

after mark 0003 other
has log "ran 1 of 4 passes"
after sed -i s/arith.shli/arith.shrui/ shift.rules
has log "ran 2 of 4 passes, from shift"
has result.mlir arith.shrui
after configure "mark0001, mark0002, shift, cse, mark0003"
has log "ran 2 of 5 passes, from cse"
after sed -i s/@scale/@renamed/ input.mlir
has log "ran 5 of 5 passes"
has result.mlir @renamed

# Rules that a bundled pass reads.
after configure "mark0001, combine{rules=shift}"
after sed -i s/arith.shrui/arith.shrsi/ shift.rules
has log "from combine"
has result.mlir arith.shrsi

# Failures leave the last result, and the work that came before them.
after configure "mark0001, mark0002"
cp result.mlir good.mlir
after mark 0002 crash
has log "the pass mark0002 crashed"
after mark 0002 early
has log "crashed"
after mark 0002 exits
has log "the pass mark0002 ended the process"
after configure "mark0001, mark0002" 2
after mark 0002 hangs
has log "the pass mark0002 ran out of time"
after truncate --size 2000 mark0002.so
has log "cut short"
cmp result.mlir good.mlir
after mark 0002 again
lacks log "mark0001 runs"
has result.mlir again

after configure "mark0001, mark0020"
has log "tenon.ini:4:"
after save tenon.ini "[watc]"
has log "tenon.ini:1:"
after configure "mark0001, mark0002"
after save input.mlir "nonsense"
has log "input.mlir:1:1: error"
after save input.mlir "module @fresh {}"
has result.mlir @fresh

# A save stops a run that has no time limit.
mark 0002 hangs
sleep 0.2
after mark 0002 saved
eventually has result.mlir saved

after save src/deep/build.sh "echo 'x.c:1: error: oops'; exit 1"
has log "x.c:1: error: oops"
has log "the build failed"
after save src/deep/build.sh "sed -i s/MARK:saved/MARK:built/ mark0002.so"
has result.mlir built

# Ctrl-C, in the middle of a build, leaves no process and no file.
save src/deep/build.sh "touch building; sleep 600"
eventually test -e building
kill -INT $watcher
wait $watcher
cd /
for process in /proc/[0-9]*; do
  [ "$(readlink "$process/cwd")" != "$SCRATCH" ] || fail "left behind: $(tr '\0' ' ' <"$process/cmdline")"
done
[ -z "$(find "$SCRATCH" -mindepth 1 \( -name '.*' -o -name 'result.mlir?*' \))" ]
