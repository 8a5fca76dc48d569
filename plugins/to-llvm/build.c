// Ops of the llvm dialect that many lowerings make.
#include "lowering.h"

static tn_value *constant(tn_rewriter *rewriter, tn_attr value, tn_type type) {
  return TN_CREATE_VALUE(rewriter, "llvm.mlir.constant", .results = TN_TYPES(type),
                         .attrs = TN_SETTINGS({"value", value}));
}

tn_value *integer_constant(tn_rewriter *rewriter, tn_type type, int64_t value) {
  return constant(rewriter, tn_integer_attr(type, value), type);
}

tn_value *index_constant(tn_rewriter *rewriter, int64_t value) {
  return constant(rewriter, tn_integer_attr(tn_index_type(tn_rewriter_context(rewriter)), value),
                  index_type(rewriter));
}

tn_value *poison(tn_rewriter *rewriter, tn_type type) {
  return TN_CREATE_VALUE(rewriter, "llvm.mlir.poison", .results = TN_TYPES(type));
}

static tn_attr integers_attr(tn_rewriter *rewriter, uint32_t width, tn_integers items) {
  return tn_dense_array_attr(tn_integer_type(tn_rewriter_context(rewriter), width), items);
}

tn_value *extract(tn_rewriter *rewriter, tn_value *aggregate, tn_integers position) {
  tn_type type = tn_value_type(aggregate);
  TN_FOR_EACH (step, position)
    type = member_type(type, *step);
  return TN_CREATE_VALUE(rewriter, "llvm.extractvalue", .operands = TN_VALUES(aggregate),
                         .results = TN_TYPES(type),
                         .attrs = TN_SETTINGS({"position", integers_attr(rewriter, 64, position)}));
}

tn_value *insert(tn_rewriter *rewriter, tn_value *aggregate, tn_integers position,
                 tn_value *member) {
  return TN_CREATE_VALUE(rewriter, "llvm.insertvalue", .operands = TN_VALUES(aggregate, member),
                         .results = TN_TYPES(tn_value_type(aggregate)),
                         .attrs = TN_SETTINGS({"position", integers_attr(rewriter, 64, position)}));
}

// An index of INT32_MIN stands for the next operand.
static tn_value *element_pointer(tn_rewriter *rewriter, tn_values operands, tn_type element,
                                 int64_t index) {
  return TN_CREATE_VALUE(rewriter, "llvm.getelementptr", .operands = operands,
                         .results = TN_TYPES(tn_value_type(operands.items[0])),
                         .attrs = TN_SETTINGS({"elem_type", tn_type_attr(element)},
                                              {"rawConstantIndices",
                                               integers_attr(rewriter, 32, TN_INTEGERS(index))}));
}

tn_value *offset_pointer(tn_rewriter *rewriter, tn_value *base, tn_type element, tn_value *offset) {
  return element_pointer(rewriter, TN_VALUES(base, offset), element, INT32_MIN);
}

tn_value *size_of(tn_rewriter *rewriter, tn_type type) {
  tn_value *null =
      TN_CREATE_VALUE(rewriter, "llvm.mlir.zero", .results = TN_TYPES(pointer_type(rewriter, 0)));
  tn_value *past_one = element_pointer(rewriter, TN_VALUES(null), type, 1);
  return TN_CREATE_VALUE(rewriter, "llvm.ptrtoint", .operands = TN_VALUES(past_one),
                         .results = TN_TYPES(index_type(rewriter)));
}

tn_value *stack_memory(tn_rewriter *rewriter, tn_type element, tn_value *count) {
  return TN_CREATE_VALUE(rewriter, "llvm.alloca", .operands = TN_VALUES(count),
                         .results = TN_TYPES(pointer_type(rewriter, 0)),
                         .attrs = TN_SETTINGS({"elem_type", tn_type_attr(element)}));
}

tn_value *load(tn_rewriter *rewriter, tn_type type, tn_value *address) {
  return TN_CREATE_VALUE(rewriter, "llvm.load", .operands = TN_VALUES(address),
                         .results = TN_TYPES(type));
}

tn_op *store(tn_rewriter *rewriter, tn_value *value, tn_value *address) {
  return TN_CREATE(rewriter, "llvm.store", .operands = TN_VALUES(value, address));
}

void copy_memory(tn_rewriter *rewriter, tn_value *target, tn_value *source, tn_value *size) {
  TN_CREATE(rewriter, "llvm.intr.memcpy", .operands = TN_VALUES(target, source, size),
            .attrs =
                TN_SETTINGS({"isVolatile", tn_bool_attr(tn_rewriter_context(rewriter), false)}));
}

bool can_branch_at(tn_rewriter *rewriter, const tn_op *op) {
  return !tn_kind_is_defined(tn_op_kind(tn_op_parent(op))) ||
         tn_region_allows_branches(tn_block_region(tn_op_block(op))) ||
         tn_decline(rewriter, "it needs branches, and the op around it allows only one block");
}

// ---- Functions

static tn_attr name_attr(tn_rewriter *rewriter, const char *name) {
  return tn_string_attr(tn_rewriter_context(rewriter), tn_str(name));
}

tn_op *call(tn_rewriter *rewriter, const char *name, tn_values arguments, tn_type result) {
  return TN_CREATE(
      rewriter, "llvm.call", .operands = arguments, .results = {&result, result != NULL},
      .attrs = TN_SETTINGS({"callee", tn_symbol_ref_attr(TN_ATTRS(name_attr(rewriter, name)))}));
}

tn_op *editable_module(tn_rewriter *rewriter, const tn_op *user) {
  tn_op *module = tn_nearest_symbol_table(tn_op_parent(user));
  if (module && tn_can_edit(rewriter, module))
    return module;
  tn_decline(rewriter, "it adds to the module, and the pass does not run on that");
  return NULL;
}

bool declare_function(tn_rewriter *rewriter, const tn_op *user, const char *name, tn_type type) {
  tn_op *module = editable_module(rewriter, user);
  if (!module)
    return false;
  const tn_op *known = tn_symbol_lookup(module, name_attr(rewriter, name));
  if (known)
    return (tn_op_is(known, "llvm.func") &&
            tn_op_attr(known, "function_type") == tn_type_attr(type)) ||
           tn_decline(rewriter, "a function that it calls is defined with another type");
  tn_insertion insertion = tn_get_insertion(rewriter);
  tn_insert_at_start(rewriter, tn_op_body(module, 0));
  TN_CREATE(rewriter, "llvm.func",
            .attrs = TN_SETTINGS({"sym_name", name_attr(rewriter, name)},
                                 {"function_type", tn_type_attr(type)}));
  tn_set_insertion(rewriter, insertion);
  return true;
}
