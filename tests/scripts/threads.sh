#!/usr/bin/env bash
# The same bytes at any number of threads, with and without the flags that look inside.
source "$(dirname "$0")/../harness/script.sh"

printf '[pipeline.default]\npasses = O2, repeat{pipeline=cse,sccp}, to-llvm, cleanup\n' >tenon.ini
for seed in 1 2; do
  python3 "$SOURCE/tests/bench/generate.py" "$seed" 40 >in.mlir
  for threads in 1 2 8; do
    tenon run in.mlir -j "$threads" --mlir-print-debuginfo >"plain.$threads"
    tenon run -p O1 in.mlir -j "$threads" --mlir-print-ir-after=cse --print-ir-diff \
      --mlir-pass-statistics >"shown.$threads" 2>&1
    cmp plain.1 "plain.$threads"
    cmp shown.1 "shown.$threads"
  done
  has plain.1 llvm.func
  has shown.1 'IR Diff After'
done
