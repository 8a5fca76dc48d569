#!/usr/bin/env bash
# The headers and their macros serve strict C11, and C++.
source "$(dirname "$0")/../harness/script.sh"

strict=(-pedantic -Wall -Wextra -Werror -I"$BUILD/include")
for header in "$BUILD"/include/tenon/*.h; do
  cc -std=c11 "${strict[@]}" -fsyntax-only -x c - <<<"#include \"$header\""
done

cat >flip.c <<'END'
#include <tenon/tenon.h>
static bool run(tn_pass *pass, tn_op *root) {
  tn_rewriter *rewriter = tn_pass_rewriter(pass);
  TN_VECTOR(tn_op *) found = {NULL, 0, 0};
  TN_FOR_EACH_NESTED (op, root)
    if (tn_op_is(op, "arith.subi"))
      TN_PUSH(found, op);
  TN_FOR_EACH (op, TN_AS(tn_ops, found)) {
    tn_insert_before(rewriter, *op);
    tn_replace(rewriter, *op,
               TN_VALUES(TN_CREATE_VALUE(
                   rewriter, "arith.addi",
                   .operands = TN_VALUES(tn_op_operand(*op, 1), tn_op_operand(*op, 0)),
                   .attrs = TN_SETTINGS({"flipped", tn_unit_attr(tn_op_context(root))}))));
  }
  TN_RELEASE(found);
  return true;
}
static const tn_pass_def flip = {TN_PASS_SIZES, .name = "flip", .summary = "", .run = run};
TN_PLUGIN("flip", "1", "pass:flip") { return tn_register_pass(plugin, &flip); }
END

works_with() {
  "$@" "${strict[@]}" -O2 -shared -fPIC flip.c -o flip.so
  expect 0 tenon-opt --load-pass-plugin=flip.so --flip <<'END'
func.func @f(%a: i32, %b: i32) -> i32 {
  %r = arith.subi %a, %b : i32
  return %r : i32
}
END
  has out "arith.addi %arg1, %arg0 {flipped}"
}

works_with cc -std=c11
command -v c++ >/dev/null || skip "there is no C++ compiler"
works_with c++ -std=c++20 -x c++
