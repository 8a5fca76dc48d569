#!/usr/bin/env bash
# tenon reduce keeps the failure, and little else.
source "$(dirname "$0")/../harness/script.sh"

fault=--load-pass-plugin=$PLUGINS/test-fault.so
python3 "$SOURCE/tests/bench/generate.py" 3 8 >program.mlir

# ops FILE counts the ops of a file, its module and its function among them.
ops() { tenon-opt "$1" --mlir-print-op-generic | grep -c '"[a-z]*\.[a-z_]*"('; }

for trial in "fail arith.xori 1" "invalid-ir scf.while 1" "segv cf.cond_br 3" "exit memref.store 3"; do
  read -r kind op status <<<"$trial"
  expect "$status" tenon-opt program.mlir "$fault" --mlir-pass-pipeline-crash-reproducer=big.mlir \
    --pass-pipeline="builtin.module(func.func(cse,test-fault{kind=$kind op=$op},canonicalize),symbol-dce)"
  expect 0 tenon reduce big.mlir "$fault" -o small.mlir
  has err "reduced "
  has small.mlir "pipeline: \"builtin.module(func.func(test-fault"
  lacks small.mlir cse
  (($(ops small.mlir) <= 6)) || fail "too much is left:"$'\n'"$(cat small.mlir)"
  expect "$status" tenon-opt small.mlir "$fault" --run-reproducer
  has err "pass 'test-fault'"
done

# A command's status is kept, in a dialect that no plugin defines.
cat >unknown.mlir <<'END'
"a.function"() ({
^bb0(%x: i32):
  %0 = "a.first"(%x) {spare = 1} : (i32) -> f32
  "a.loop"() ({
    %1 = "a.culprit"(%0, %x) <{needed, spare}> {spare} : (f32, i32) -> i8
    "a.use"(%1) : (i8) -> ()
  }) : () -> ()
}) : () -> ()
END
expect 0 tenon reduce unknown.mlir --test 'grep -q "culprit.*needed"'
has out '"a.culprit"() <{needed}> : () -> i8'
lacks out a.function
# shellcheck disable=SC2016 # the command's shell expands it
expect 0 tenon reduce unknown.mlir --test '! grep -q a.first "$1"'
has err "exit with status 1"
has out '"a.first"() : () -> f32'

expect 1 tenon reduce unknown.mlir
has err "this is not a reproducer"
expect 1 tenon reduce unknown.mlir --test ./missing
has err "cannot run './missing'"
expect 0 tenon-opt program.mlir --cse --mlir-generate-reproducer=sound.mlir
expect 1 tenon reduce sound.mlir -o none.mlir
has err "the reproducer does not fail"
[ ! -e none.mlir ]
