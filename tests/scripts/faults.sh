#!/usr/bin/env bash
# A pass that goes wrong is named, and leaves a reproducer.
source "$(dirname "$0")/../harness/script.sh"

# Many of its functions set the fault off, on several threads at once.
python3 "$SOURCE/tests/bench/generate.py" 1 30 >in.mlir
plugin=--load-pass-plugin=$PLUGINS/test-fault.so
whole=--mlir-pass-pipeline-crash-reproducer=case.mlir
local=--mlir-pass-pipeline-local-reproducer
pipeline() { echo "--pass-pipeline=builtin.module(func.func(cse,test-fault{kind=$1 op=arith.muli},sccp))"; }

check_kind() {
  local kind=$1 status=$2 deed=$3
  shift 3
  echo old >kept.mlir
  rm -f case.mlir
  expect "$status" tenon-opt "$plugin" "$(pipeline "$kind")" -j 4 -o kept.mlir "$whole" "$local" "$@" < <(cat in.mlir)
  grep -q "^<stdin>:[0-9]*:1: [a-z]*: pass 'test-fault' of plugin test-fault 1.0 (.*/test-fault.so) on 'func.func' @[a-z0-9]* $deed" err ||
    fail "$kind was not named: $(tail err)"
  [ "$(cat kept.mlir)" = old ]
  has case.mlir "pipeline: \"builtin.module(func.func(test-fault{kind=$kind op=arith.muli}))\""
  expect "$status" tenon-opt "$plugin" --run-reproducer case.mlir "$@"
  has err "$deed"
}
check_kind fail 1 failed
check_kind invalid-ir 1 'left invalid IR'
check_kind segv 3 'crashed: segmentation fault'
check_kind abort 3 'crashed: it called abort()'
check_kind overflow 3 'crashed: stack overflow'
check_kind exit 3 'called exit()'
check_kind hang 3 'ran out of time' --pass-timeout=1

# Without the flags, the message says how to get one; and what a thread had held back is not lost.
expect 3 tenon-opt "$plugin" "$(pipeline segv)" in.mlir -j 4 --mlir-print-ir-before=test-fault
has err --mlir-pass-pipeline-crash-reproducer
has err 'IR Dump Before test-fault'
has err 'the last plugin code that ran is in test-fault 1.0'

# An implicit module has a file, but no line.
echo 'func.func private @f()' >bare.mlir
expect 3 tenon-opt "$plugin" bare.mlir --test-fault='kind=abort op=func.func'
has err "bare.mlir: error: pass 'test-fault'"

# The whole input and pipeline; and from that, a local one.
expect 3 tenon-opt "$plugin" "$(pipeline abort)" <(cat in.mlir) "$whole" --verify-each=false
has case.mlir 'func.func(cse,test-fault{kind=abort op=arith.muli},sccp)'
has case.mlir 'verify_each: false'
diff <(sed '/^{-#/,$d' case.mlir) <(tenon-opt in.mlir)
mv case.mlir first.mlir
expect 3 tenon-opt "$plugin" --run-reproducer first.mlir "$whole" "$local"
has case.mlir 'func.func(test-fault{kind=abort op=arith.muli})'

# A pass that another runs is reproduced with the outer one, and `tenon run` takes the same flags.
printf '[pipeline.default]\npasses = cse, repeat{pipeline=any(test-fault{kind=segv})}\n' >tenon.ini
expect 3 tenon run "$plugin" in.mlir "$whole" "$local"
has case.mlir '"builtin.module(repeat{'

# Of a file in parts, the first that fails.
printf 'module {}\n// -----\nfunc.func private @a()\n// -----\nfunc.func private @b()\n' >parts.mlir
expect 1 tenon-opt "$plugin" --test-fault --split-input-file parts.mlir "$whole" "$local"
has case.mlir @a
lacks case.mlir @b

# A failure that does not come again.
cat >once.c <<'END'
#include <stdio.h>
#include <tenon/tenon.h>
static bool run(tn_pass *pass, tn_op *op) { return remove("fuse") != 0; }
static const tn_pass_def once = {TN_PASS_SIZES, .name = "once", .run = run};
TN_PLUGIN("once", "1.0", "pass:once") { return tn_register_pass(plugin, &once); }
END
cc -shared -fPIC -I"$SOURCE/plugin-sdk/include" once.c -o once.so
touch fuse
expect 1 tenon-opt --load-pass-plugin=once.so --cse --once in.mlir "$whole" "$local"
has err 'a replay on one thread did not fail'
has case.mlir '"builtin.module(cse, once)"'

# Nothing is written for a run that works, unless that is asked for.
rm case.mlir
tenon-opt in.mlir --cse "$whole" "$local" --mlir-generate-reproducer=made.mlir -j 1 >wanted
[ ! -e case.mlir ]
has made.mlir 'disable_threading: true'
tenon-opt --run-reproducer made.mlir | cmp - wanted
tenon-opt made.mlir | cmp - <(cat made.mlir <(echo))
expect 1 tenon-opt --run-reproducer in.mlir
has err 'not a reproducer'
sed 's/verify_each/plugin/' made.mlir | expect 1 tenon-opt --run-reproducer
has err 'plugin: true'
expect 1 tenon-opt in.mlir "$local"
has err 'needs a file'

# Each tool replays the other's files.
if command -v mlir-opt-22 >/dev/null; then
  passes='builtin.module(inline,func.func(mem2reg,canonicalize,cse),convert-scf-to-cf,convert-to-llvm)'
  example=$SOURCE/plugin-sdk/examples/example.mlir
  tenon-opt "$example" -p "$passes" --mlir-generate-reproducer=ours.mlir >/dev/null
  expect 0 mlir-opt-22 --run-reproducer ours.mlir
  has out llvm.func
  mlir-opt-22 "$example" -p "$passes" --mlir-generate-reproducer=theirs.mlir >/dev/null
  expect 0 tenon-opt --run-reproducer theirs.mlir
  has out llvm.func
fi
