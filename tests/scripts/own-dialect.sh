#!/usr/bin/env bash
# The bundled passes optimize and lower a third party's dialect, and the program keeps its result.
source "$(dirname "$0")/../harness/script.sh"

program=$SOURCE/tests/scripts/programs/calc.mlir
optimize=(--inline --mem2reg --sccp --canonicalize --cse --loop-invariant-code-motion)
lower=(--convert-to-llvm=mode=full --reconcile-unrealized-casts)
opt() { tenon-opt --load-pass-plugin="$PLUGINS/calc.so" "$program" "$@"; }

expect 0 opt "${optimize[@]}"
lacks out calc.call
lacks out calc.var
has out "calc.add %arg0, %arg0"
test "$(grep -c calc.mul out)" = 1
sed -n '/calc.repeat/,/calc.next/p' out >loop
has loop calc.add
lacks loop calc.mul

for tool in mlir-translate-22 clang-22; do
  command -v $tool >/dev/null || skip "$tool is not installed"
done
for flags in "" "${optimize[*]}"; do
  # shellcheck disable=SC2086 # it is a list of flags
  opt $flags "${lower[@]}" | mlir-translate-22 --mlir-to-llvmir -o program.ll
  clang-22 -w program.ll -o program
  expect 45 ./program
done
