#!/bin/sh
# Compares the pipeline's result with expected.mlir. To accept a new result:
#   tenon run example.mlir -o expected.mlir
set -e
cd "$(dirname "$0")"
result=$("${TENON:-tenon}" run example.mlir)
printf '%s\n' "$result" | diff -uB expected.mlir -
echo "@NAME@: passed"
