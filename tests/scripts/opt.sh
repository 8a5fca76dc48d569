#!/usr/bin/env bash
# tenon-opt's command line.
source "$(dirname "$0")/../harness/script.sh"

cat >in.mlir <<'END'
func.func @f(%a: i32) -> i32 {
  %0 = arith.addi %a, %a : i32
  %1 = arith.addi %a, %a : i32
  return %1 : i32
}
func.func private @unused()
END
tenon-opt in.mlir --pass-pipeline='builtin.module(func.func(cse),symbol-dce)' >wanted
lacks wanted %1
lacks wanted @unused

same() {
  expect 0 "$@"
  cmp out wanted || fail "'$*' gave other text"
}
same tenon-opt --cse --symbol-dce <in.mlir
same tenon-opt -cse -symbol-dce - -o - -j2 --verify-each=false <in.mlir
same tenon opt --canonicalize='max-iterations=2 top-down=false' --symbol-dce -j 1 -- in.mlir
same tenon-opt in.mlir -pass-pipeline 'any(cse,symbol-dce)' --allow-unregistered-dialect
printf '\xEF\xBB\xBF--pass-pipeline="builtin.module(cse, symbol-dce)"\r\n' >'my flags'
printf '%s\n' "in.mlir '@my flags'" >all
same tenon-opt @all
same tenon-opt in.mlir -O2
same tenon run in.mlir --pass-pipeline='builtin.module(cse,symbol-dce)'
same tenon run in.mlir -p 'builtin.module(cse,symbol-dce)'

refuses() {
  local reason=$1
  shift
  expect 1 "$@"
  has err "$reason"
  [ ! -s out ] || fail "'$*' wrote something"
}
refuses "unknown flag '--cse'" tenon-opt in.mlir --no-default-plugins --cse
refuses "did you mean '--canonicalize'?" tenon-opt in.mlir --canonicalise
refuses "did you mean '--split-input-file'?" tenon-opt in.mlir --split-input-files
refuses "has no option 'rounds'" tenon-opt in.mlir --canonicalize=rounds=2
refuses 'cannot be used with --pass-pipeline' tenon-opt in.mlir --cse -p 'any(cse)'
refuses 'write builtin.module(func.func(...))' tenon-opt in.mlir -p 'func.func(cse)'
refuses "takes a whole number, not 'many'" tenon-opt in.mlir -j many
refuses 'either -p or --pass-pipeline' tenon run in.mlir -p O1 --pass-pipeline='any(cse)'
refuses "does not have mlir-opt's flag '--mlir-print-skip-regions'" tenon-opt in.mlir --mlir-print-skip-regions
refuses 'needs a value' tenon-opt in.mlir -o
refuses 'one argument too many' tenon-opt in.mlir in.mlir
refuses "cannot read the arguments in 'none'" tenon-opt @none
echo @ring >ring
refuses 'names itself' tenon-opt @ring
refuses "did you mean 'explain'?" tenon explian

# An INI file is read only if it is named.
printf '[pipeline.mine]\npasses = cse, symbol-dce\n' >tenon.ini
refuses "unknown flag '--mine'" tenon-opt in.mlir --mine
same tenon-opt in.mlir --config tenon.ini --mine

expect 0 tenon-opt --help
has out --mlir-print-op-generic
has out --symbol-dce
has out --to-llvm
lacks out --mine
expect 0 tenon help watch
has out "usage: tenon watch"
expect 0 tenon-opt --version
has out Tenon
expect 0 tenon-opt --show-dialects --no-default-plugins
has out 'Available Dialects: builtin'
lacks out func

# A part that fails does not stop the others, and lines are counted from the top of the file.
printf 'func.func private @a()\n// -----\n\nnonsense\n// -----\r\nfunc.func private @b()\n' >parts.mlir
expect 1 tenon-opt --split-input-file parts.mlir
has err parts.mlir:4:1:
printf 'module {\n  func.func private @a()\n}\n\n// -----\n// -----\nmodule {\n  func.func private @b()\n}\n\n' |
  cmp - out
printf 'module {}\n#cut\nmodule {}\n' | expect 0 tenon-opt --split-input-file='#cut' --output-split-marker=JOINT
has out JOINT

# A dialect whose printer loses an attribute.
cat >lossy.c <<'END'
#include <tenon/tenon.h>
static bool parse(tn_parser *parser) { return parser; }
static void print(tn_printer *printer, tn_op *op) {}
static const tn_op_def ops[] = {{.name = "op", .parse = parse, .print = print}, {0}};
static const tn_dialect_def dialect = {TN_DIALECT_SIZES, "lossy", .ops = (const tn_op_def *const[]){ops, NULL}};
TN_PLUGIN("lossy", "1.0", "dialect:lossy") { return tn_register_dialect(plugin, &dialect); }
END
cc -shared -fPIC -I"$SOURCE/plugin-sdk/include" lossy.c -o lossy.so
echo '"lossy.op"() {size = 4} : () -> ()' >lossy.mlir
refuses '-  "lossy.op"() {size = 4 : i64}' tenon-opt lossy.mlir --load-dialect-plugin=lossy.so --verify-roundtrip
same tenon-opt in.mlir --verify-roundtrip --cse --symbol-dce

# An input that is being written is refused, however it is read.
head -c 8000000 /dev/zero | tr '\0' '\n' >growing.mlir
while :; do echo >>growing.mlir; done &
notices() {
  "$@" growing.mlir -o /dev/null 2>err || true
  has err 'changed while it was read'
}
eventually notices tenon-opt
eventually notices tenon-opt --split-input-file
eventually notices tenon report
