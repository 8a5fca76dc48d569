// A dialect of 32-bit variables, which the bundled passes know nothing about.
#include <tenon/tenon.h>

static tn_type content_type(const tn_op *cell) { return tn_integer_type(tn_op_context(cell), 32); }

static tn_value *create_undefined(tn_rewriter *rewriter, const tn_op *cell) {
  (void)cell;
  return TN_CREATE_VALUE(rewriter, "cells.unset");
}

static tn_access classify(const tn_op *op, size_t operand, tn_type type) {
  (void)operand, (void)type;
  return tn_op_is(op, "cells.get") ? TN_ACCESS_READ : TN_ACCESS_WRITE;
}

static tn_value *promote(tn_rewriter *rewriter, const tn_op *op, size_t operand, tn_type type,
                         tn_value *content) {
  (void)rewriter, (void)operand, (void)type;
  return tn_op_is(op, "cells.get") ? content : tn_op_value(op, "value");
}

static const tn_slot_interface slot = {
    .size = sizeof(slot), .content_type = content_type, .create_undefined = create_undefined};
static const tn_access_interface use = {
    .size = sizeof(use), .classify = classify, .promote = promote};
static const tn_interface as_slot[] = {{TN_SLOT_INTERFACE, &slot}, {0}};
static const tn_interface as_access[] = {{TN_ACCESS_INTERFACE, &use}, {0}};

static const tn_op_def ops[] = {
    {.name = "new", .results = "cell: index", .effects = "allocate(cell)", .interfaces = as_slot},
    {.name = "get",
     .operands = "cell: index",
     .results = "value: i32",
     .effects = "read(cell)",
     .interfaces = as_access},
    {.name = "set",
     .operands = "cell: index, value: i32",
     .effects = "write(cell)",
     .interfaces = as_access},
    {.name = "unset", .results = "value: i32", .traits = TN_PURE},
    {0},
};

static const tn_dialect_def cells = {TN_DIALECT_SIZES, .name = "cells",
                                     .ops = (const tn_op_def *const[]){ops, NULL}};

TN_PLUGIN("cells", "1.0", "dialect:cells") { return tn_register_dialect(plugin, &cells); }
