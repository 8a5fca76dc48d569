#!/usr/bin/env bash
# Misuse of the SDK is reported with the plugin's name.
source "$(dirname "$0")/../harness/script.sh"

# misuse STATUS MESSAGE STATEMENT runs a pass of that one statement on each function.
misuse() {
  cat >careless.c <<END
#include <tenon/tenon.h>
static bool run(tn_pass *pass, tn_op *op) {
  tn_rewriter *rewriter = tn_pass_rewriter(pass);
  tn_op *first = tn_walk_next(op, op), *last = tn_block_last_op(tn_op_body(op, 0));
  tn_attr name = tn_symbol_name(op);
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

misuse 1 "still uses" "tn_erase(rewriter, first)"
misuse 1 "outside" "tn_set_attr(rewriter, tn_op_parent(op), \"a.b\", tn_unit_attr(tn_op_context(op)))"
misuse 1 "null handle" "tn_erase(rewriter, NULL)"
misuse 1 "no insertion point" "tn_clone(rewriter, last, NULL)"
misuse 1 "did you mean 'llvm.alloca'" 'tn_insert_before(rewriter, last);
  TN_CREATE_VALUE(rewriter, "llvm.aloca")'
misuse 1 "group sizes" 'tn_insert_before(rewriter, last);
  TN_CREATE(rewriter, "cf.cond_br", .group_sizes = TN_INTEGERS(1, 7))'
misuse 1 "block argument after it was erased" "tn_block *block = tn_op_body(op, 0);
  tn_value *gone = tn_add_argument(rewriter, block, tn_op_operand_type(last, 0), NULL);
  bool erase[16] = {0};
  erase[tn_value_position(gone)] = true;
  tn_erase_arguments(rewriter, block, erase);
  tn_set_operand(rewriter, last, 0, gone)"

# A getter has no way to fail, so these end the run.
misuse 3 "tn_integer_attr_value needs an integer attribute, but got a string attribute" \
  "tn_integer_attr_value(name)"
misuse 3 "tn_string_attr_value needs a string attribute, but got NULL" \
  'tn_string_attr_value(tn_op_attr(op, "sym_nam"))'
misuse 3 "tn_float_attr needs a float type, but got the index type" \
  "tn_float_attr(tn_index_type(tn_op_context(op)), 1)"
misuse 3 "'func.return' was asked for its operand #7" "tn_op_operand(last, 7)"
misuse 3 "has no operands or results called 'lhs'" 'tn_op_group(last, "lhs")'
misuse 3 "has no parameter 'space'" \
  'tn_type_parameter(tn_type_from_text(tn_op_context(op), "!llvm.ptr"), "space")'
misuse 3 "a walk went on from 'func.return'" "TN_FOR_EACH_NESTED (each, op)
  if (each == last) tn_erase(rewriter, each)"
misuse 3 "a loop went on from 'func.return'" "TN_FOR_EACH_OP (each, tn_op_body(op, 0))
  if (each_next == last) tn_erase(rewriter, last)"
# A sanitizer would have its say first.
[ -n "$CFLAGS" ] || misuse 3 "it had called tn_op_name" "tn_op_name(NULL)"
