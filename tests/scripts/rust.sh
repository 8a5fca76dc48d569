#!/usr/bin/env bash
# The pass in Rust is built, run and reloaded.
source "$(dirname "$0")/../harness/script.sh"

rustc --version >/dev/null 2>&1 || skip "there is no rustc"
example=$SOURCE/plugin-sdk/examples/rust-pass/sweep.rs
compile() { rustc --edition 2021 --crate-type cdylib -O -C panic=abort "$1" -o sweep.so; }

cat >input.mlir <<'END'
func.func @f(%x: i32) -> i32 {
  %unused = arith.addi %x, %x : i32
  %dead = arith.muli %unused, %x : i32
  %live = arith.subi %x, %x : i32
  return %live : i32
}
END
compile "$example"
expect 0 tenon-opt --load-pass-plugin=sweep.so --sweep input.mlir
lacks out arith.addi
has out arith.subi

printf '[plugins]\npath = .\n[pipeline.default]\npasses = sweep\n' >tenon.ini
tenon watch input.mlir -o result.mlir >log 2>&1 &
eventually has result.mlir arith.subi
sed 's/ops.iter().rev()/ops.iter()/' "$example" >forwards.rs
compile forwards.rs
eventually has result.mlir arith.addi
