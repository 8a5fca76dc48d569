// The ub dialect: poison, and code that cannot be reached.
#include <tenon/interfaces.h>
#include <tenon/ir.h>
#include <tenon/plugin.h>
#include <tenon/rewriter.h>

static const tn_op_def ops[] = {
    {.name = "poison",
     .results = "result: any",
     .attributes = "value: #ub.poison = `#ub.poison`",
     .format = "attr-dict (`<` qualified($value)^ `>`)? `:` type($result)",
     .traits = TN_PURE | TN_CONSTANT},
    {.name = "unreachable", .format = "attr-dict", .traits = TN_TERMINATOR},
    {0},
};

static tn_value *create_constant(tn_rewriter *rewriter, tn_attr value, tn_type type) {
  if (!tn_attr_is_named(value, "ub.poison"))
    return NULL;
  return TN_CREATE_VALUE(rewriter, "ub.poison", .results = TN_TYPES(type));
}

static const tn_inline_interface inlining = {.size = sizeof(inlining)};

static const tn_dialect_def dialect = {
    TN_DIALECT_SIZES,
    .name = "ub",
    .summary = "Poison and unreachable code",
    .ops = (const tn_op_def *const[]){ops, NULL},
    .attributes = (const tn_data_def[]){{.name = "poison"}, {0}},
    .interfaces = (const tn_interface[]){{TN_INLINE_INTERFACE, &inlining}, {0}},
    .create_constant = create_constant,
};

TN_PLUGIN("ub", "1.0", "dialect:ub") { return tn_register_dialect(plugin, &dialect); }
