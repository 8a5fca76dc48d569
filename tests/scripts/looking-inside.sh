#!/usr/bin/env bash
# IR dumps, diffs, timing, traces and statistics.
source "$(dirname "$0")/../harness/script.sh"

cat >in.mlir <<'END'
func.func @f(%a: i32) -> i32 {
  %0 = arith.addi %a, %a : i32
  %1 = arith.addi %a, %a : i32
  return %1 : i32
}
func.func private @"../../g"()
END
look() { expect 0 tenon-opt in.mlir -p 'builtin.module(func.func(cse),func.func(sccp),symbol-dce)' "$@"; }
headings() { [ "$(sed -n 's|^// -----// IR \(.*\) //----- //$|\1|p' err | paste -sd,)" = "$1" ] || fail "$(cat err)"; }

look --mlir-print-ir-before=sccp,symbol-dce
headings 'Dump Before SCCP (sccp),Dump Before SCCP (sccp),Dump Before SymbolDCE (symbol-dce)'
look --mlir-print-ir-after-all --mlir-print-ir-after-change
headings 'Dump After CSE (cse),Dump After SymbolDCE (symbol-dce)'
look --mlir-print-ir-after=cse --mlir-print-ir-after-change --mlir-print-ir-module-scope
headings "Dump After CSE (cse) ('func.func' operation: @f)"
has err 'func.func private'
look --mlir-print-ir-after-failure
headings ''
expect 1 tenon-opt in.mlir --load-pass-plugin="$PLUGINS/test-fault.so" --cse --test-fault=kind=invalid-ir \
  --mlir-print-ir-after-failure
headings 'Dump After test-fault Failed (test-fault)'
has err '"func.return"'
expect 1 tenon-opt in.mlir --mlir-print-ir-after=sccpp
has err "did you mean 'sccp'?"

look --mlir-print-ir-after-all --mlir-print-ir-tree-dir=tree
(cd tree/builtin_module_no-symbol-name && find . -type f | LC_ALL=C sort) >files
printf './%s.mlir\n' 1_symbol-dce func_func_{.._.._g,f}/0_{0_cse,1_sccp} | cmp - files

look --print-ir-diff
has err '+  return %0 : i32'
lacks err SCCP

look --dump-pass-pipeline
printf 'Pass Manager with 2 passes:\nbuiltin.module(\n  func.func(\n    cse,\n    sccp\n  ),\n  symbol-dce\n)\n\n' |
  cmp - err

look --mlir-pass-statistics
has err "    (S) 1 num-dce'd"
has err "'func.func' Pipeline"
look --mlir-pass-statistics --mlir-pass-statistics-display=list
has err '  SymbolDCE'
lacks err Pipeline

look --mlir-timing
[ "$(sed -n 's/.*%)  //p' err | paste -sd,)" = "Parser,'func.func' Pipeline,  CSE,  SCCP,SymbolDCE,Output,Rest,Total" ]
look --mlir-timing --mlir-timing-display=list
has err '%)  CSE'
look --mlir-timing --mlir-output-format=json --trace=trace.json
python3 - <<'END'
import json

rows = json.load(open("err"))
assert [row.get("name") for row in rows[1]["passes"]] == ["CSE", "SCCP", None]
assert rows[-1]["wall"]["percentage"] == 100
events = json.load(open("trace.json"))["traceEvents"]
assert [(e["args"]["symbol"], e["args"]["changed"]) for e in events if e["name"] == "CSE"] == [
    ("f", True), ("../../g", False)]
END
