#!/usr/bin/env bash
# Misuse of the SDK is reported with the plugin's name.
source "$(dirname "$0")/../harness/script.sh"

# misuse STATUS MESSAGE STATEMENT runs a pass of that one statement on each function.
misuse() {
  cat >careless.c <<END
#include <tenon/tenon.h>
static bool run(tn_pass *pass, tn_op *op) {
  tn_rewriter *rewriter = tn_pass_rewriter(pass);
  $3;
  return true;
}
static const tn_pass_def pass = {TN_PASS_SIZES, .name = "oops", .summary = "", .run = run};
TN_PLUGIN("careless", "1", "pass:oops") { return tn_register_pass(plugin, &pass); }
END
  cc -shared -fPIC -I"$BUILD/include" careless.c -o careless.so
  expect "$1" tenon-opt "$SOURCE/plugin-sdk/examples/example.mlir" --load-pass-plugin=careless.so \
    --pass-pipeline='builtin.module(func.func(oops))' -o result.mlir
  has err "$2"
  has err "plugin careless"
  test ! -e result.mlir
}

misuse 1 "still uses" "tn_erase(rewriter, tn_walk_next(op, op))"
misuse 1 "outside" "tn_set_attr(rewriter, tn_op_parent(op), \"a.b\", tn_unit_attr(tn_op_context(op)))"
misuse 1 "null handle" "tn_erase(rewriter, NULL)"
# A getter checks nothing, so this one crashes; a sanitizer would have its say first.
[ -n "$CFLAGS" ] || misuse 3 "crashed" "tn_op_name(NULL)"
