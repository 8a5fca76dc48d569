// Lowering the func dialect.
#include "convention.h"

// ---- Functions

static bool can_pass_all(convention self, tn_types types) {
  TN_FOR_EACH (type, types)
    if (!can_pass(self, *type))
      return false;
  return true;
}

// The attributes of an argument, with the types that they name converted.
static tn_attr converted_attrs(tn_rewriter *rewriter, tn_attr dictionary) {
  tn_named_attrs entries = tn_dictionary_attr_entries(dictionary);
  TN_FOR_EACH (entry, entries) {
    const char *name = tn_string_attr_value(entry->name).data;
    bool names_type =
        tn_attr_is(entry->value, TN_ATTR_TYPE) && strncmp(name, "llvm.", strlen("llvm.")) == 0;
    tn_type type =
        names_type ? tn_converted_type(rewriter, tn_type_attr_value(entry->value)) : NULL;
    if (type)
      dictionary = tn_dictionary_attr_with(dictionary, name, tn_type_attr(type));
  }
  return dictionary;
}

// An argument keeps its attributes unless it is passed as several scalars.
static tn_attr lowered_argument_attrs(convention self, const tn_op *op, tn_types inputs) {
  tn_attr given = tn_op_attr(op, "arg_attrs");
  if (!given)
    return NULL;
  tn_context *context = tn_op_context(op);
  tn_attr none = tn_dictionary_attr(context, (tn_named_attrs){0});
  TN_VECTOR(tn_attr) lowered = {0};
  bool has_any = false;
  for (size_t i = 0; i < inputs.count; i++) {
    bool is_spread = is_memref(inputs.items[i]) && !self.uses_bare_pointers;
    tn_attr kept =
        is_spread ? none : converted_attrs(self.rewriter, tn_array_attr_items(given).items[i]);
    for (size_t left = is_spread ? scalar_count(inputs.items[i]) : 1; left; left--)
      TN_PUSH(lowered, kept);
    has_any |= kept != none;
  }
  tn_attr array = has_any ? tn_array_attr(context, TN_AS(tn_attrs, lowered)) : NULL;
  TN_RELEASE(lowered);
  return array;
}

static tn_attr memory_effects_of(const tn_op *op) {
  if (!tn_op_attr(op, "llvm.readnone"))
    return NULL;
  return tn_attr_from_text(
      tn_op_context(op),
      "#llvm.memory_effects<other = none, argMem = none, inaccessibleMem = none, "
      "errnoMem = none, targetMem0 = none, targetMem1 = none>");
}

static bool is_variadic(const tn_op *op) {
  return tn_op_attr(op, "func.varargs") == tn_bool_attr(tn_op_context(op), true);
}

static void lower_entry(convention self, tn_block *entry, tn_types inputs) {
  tn_rewriter *rewriter = self.rewriter;
  tn_type_list parameters = {0};
  for (size_t i = 0; i < inputs.count; i++) {
    parameters.count = 0;
    add_parameter_types(self, inputs.items[i], &parameters);
    TN_FOR_EACH (type, parameters)
      tn_add_argument(rewriter, entry, *type,
                      tn_value_location(tn_block_arguments(entry).items[i]));
  }
  tn_values arguments = tn_block_arguments(entry);
  tn_value *const *next = arguments.items + inputs.count;
  bool *is_old = tn_allocate(arguments.count, sizeof(bool));
  memset(is_old, true, inputs.count);
  value_list received = {0};
  tn_insert_at_start(rewriter, entry);
  TN_FOR_EACH (input, inputs)
    TN_PUSH(received, receive_argument(self, *input, &next));
  for (size_t i = 0; i < received.count; i++)
    tn_replace_uses_converted(rewriter, arguments.items[i], TN_VALUES(received.items[i]));
  tn_erase_arguments(rewriter, entry, is_old);
  tn_free(is_old);
  TN_RELEASE(received);
  TN_RELEASE(parameters);
}

static bool lower_function(tn_rewriter *rewriter, tn_op *op, const void *data) {
  (void)data;
  convention self = convention_of(rewriter, op);
  tn_type type = tn_type_attr_value(tn_op_attr(op, "function_type"));
  tn_types inputs = tn_function_type_inputs(type), results = tn_function_type_results(type);
  bool has_c_interface = tn_op_attr(op, "llvm.emit_c_interface") && !self.uses_bare_pointers;
  if (!can_pass_all(self, inputs) || !can_pass_all(self, results))
    return false;
  if (has_c_interface && is_variadic(op))
    return tn_decline(rewriter, "a variadic function can have no C interface");

  tn_type_list parameters = {0};
  TN_FOR_EACH (input, inputs)
    add_parameter_types(self, *input, &parameters);
  tn_type lowered_type = function_type(rewriter, packed_result_type(self, results),
                                       TN_AS(tn_types, parameters), is_variadic(op));
  TN_RELEASE(parameters);
  // It has no name until the old function has gone, so that the symbol table never holds two.
  tn_op *lowered = TN_CREATE(
      rewriter, "llvm.func", .attrs_from = op,
      .attrs = TN_SETTINGS(
          {"sym_name", NULL}, {"function_type", tn_type_attr(lowered_type)},
          {"linkage", tn_op_attr(op, "llvm.linkage")}, {"memory_effects", memory_effects_of(op)},
          {"arg_attrs", lowered_argument_attrs(self, op, inputs)},
          {"res_attrs", results.count == 1 ? tn_op_attr(op, "res_attrs") : NULL},
          {"llvm.linkage", NULL}, {"llvm.readnone", NULL}, {"func.varargs", NULL}));
  tn_region *body = tn_op_region(lowered, 0);
  tn_move_blocks(rewriter, tn_op_region(op, 0), body, NULL);
  if (tn_region_first_block(body))
    lower_entry(self, tn_region_first_block(body), inputs);
  original old = {tn_symbol_name(op), type, tn_op_attr(op, "arg_attrs")};
  tn_erase(rewriter, op);
  tn_set_attr(rewriter, lowered, "sym_name", old.name);
  if (has_c_interface)
    add_c_interface(self, old, lowered);
  return true;
}

static bool lower_address(tn_rewriter *rewriter, tn_op *op, const void *data) {
  (void)data;
  tn_value *address = TN_CREATE_VALUE(
      rewriter, "llvm.mlir.addressof", .results = TN_TYPES(pointer_type(rewriter, 0)),
      .attrs_from = op,
      .attrs = TN_SETTINGS({"global_name", tn_op_attr(op, "value")}, {"value", NULL}));
  tn_replace_converted(rewriter, op, TN_VALUES(address));
  return true;
}

// ---- Results
//
// The ranked descriptor behind an unranked result would die with the callee's stack. So the callee
// copies it to the heap, and the caller copies it to its own stack and frees that.

static bool is_unranked(tn_type type) { return tn_type_kind_of(type) == TN_TYPE_UNRANKED_MEMREF; }

static bool declare_heap(tn_rewriter *rewriter, const tn_op *user, tn_values results,
                         bool allocates) {
  bool is_needed = false;
  TN_FOR_EACH (result, results)
    is_needed |= is_unranked(tn_value_type(*result));
  if (!is_needed)
    return true;
  tn_type pointer = pointer_type(rewriter, 0);
  return allocates ? declare_function(
                         rewriter, user, "malloc",
                         function_type(rewriter, pointer, TN_TYPES(index_type(rewriter)), false))
                   : declare_function(rewriter, user, "free",
                                      function_type(rewriter, NULL, TN_TYPES(pointer), false));
}

static tn_value *copy_ranked_descriptor(tn_rewriter *rewriter, tn_type type, tn_value *descriptor,
                                        bool to_heap) {
  tn_value *size = ranked_descriptor_size(rewriter, type, descriptor);
  tn_value *copy =
      to_heap
          ? tn_op_result(call(rewriter, "malloc", TN_VALUES(size), pointer_type(rewriter, 0)), 0)
          : stack_memory(rewriter, tn_integer_type(tn_type_context(type), 8), size);
  if (!to_heap)
    tn_set_attr(rewriter, tn_value_op(copy), "alignment",
                tn_integer_attr(tn_integer_type(tn_type_context(type), 64), 8));
  tn_value *source = extract(rewriter, descriptor, TN_INTEGERS(RANKED_DESCRIPTOR));
  copy_memory(rewriter, copy, source, size);
  if (!to_heap)
    call(rewriter, "free", TN_VALUES(source), NULL);
  return insert(rewriter, descriptor, TN_INTEGERS(RANKED_DESCRIPTOR), copy);
}

static bool can_pass_values(convention self, tn_values values) {
  TN_FOR_EACH (value, values)
    if (!can_pass(self, tn_value_type(*value)))
      return false;
  return true;
}

static bool lower_return(tn_rewriter *rewriter, tn_op *op, const void *data) {
  (void)data;
  convention self = convention_of(rewriter, tn_op_parent(op));
  tn_values values = tn_op_operands(op);
  if (!can_pass_values(self, values) || !declare_heap(rewriter, op, values, true))
    return false;
  tn_value *packed =
      values.count > 1 ? poison(rewriter, packed_result_type(self, tn_value_types(values))) : NULL;
  for (size_t i = 0; i < values.count; i++) {
    tn_type type = tn_value_type(values.items[i]);
    tn_value *value = tn_converted_value(rewriter, values.items[i]);
    // The caller indexes from what it gets, which the allocated pointer of a view or a global is
    // not.
    if (is_memref(type) && self.uses_bare_pointers)
      value = extract(rewriter, value, TN_INTEGERS(ALIGNED_POINTER));
    else if (is_unranked(type))
      value = copy_ranked_descriptor(rewriter, type, value, true);
    packed = values.count > 1 ? insert(rewriter, packed, TN_INTEGERS((int64_t)i), value) : value;
  }
  TN_CREATE(rewriter, "llvm.return", .operands = {&packed, packed != NULL}, .attrs_from = op);
  tn_erase(rewriter, op);
  return true;
}

// ---- Calls

// A direct call of a variadic function has to state the function's type.
static tn_attr variadic_type(convention self, const tn_op *callee, tn_values passed,
                             tn_type result) {
  if (tn_op_is(callee, "llvm.func")) {
    tn_attr type = tn_op_attr(callee, "function_type");
    return tn_attr_parameter(type, "varArg") ? type : NULL;
  }
  if (!callee || !is_variadic(callee))
    return NULL;
  return tn_type_attr(function_type(self.rewriter, result, tn_value_types(passed), true));
}

static void receive_results(convention self, tn_op *op, tn_value *packed) {
  tn_values results = tn_op_results(op);
  value_list received = {0};
  for (size_t i = 0; i < results.count; i++) {
    tn_type type = tn_value_type(results.items[i]);
    tn_value *value =
        results.count > 1 ? extract(self.rewriter, packed, TN_INTEGERS((int64_t)i)) : packed;
    if (is_memref(type) && self.uses_bare_pointers)
      value = static_descriptor(self.rewriter, type, value, value);
    else if (is_unranked(type))
      value = copy_ranked_descriptor(self.rewriter, type, value, false);
    TN_PUSH(received, value);
  }
  tn_replace_converted(self.rewriter, op, TN_AS(tn_values, received));
  TN_RELEASE(received);
}

static bool lower_call(tn_rewriter *rewriter, tn_op *op, const void *data) {
  (void)data;
  tn_attr name = tn_op_attr(op, "callee");
  const tn_op *callee = name ? tn_symbol_resolve(op, name) : NULL;
  convention self = convention_of(rewriter, callee);
  tn_values operands = tn_op_operands(op), results = tn_op_results(op);
  if (!can_pass_values(self, operands) || !can_pass_values(self, results) ||
      !declare_heap(rewriter, op, results, false))
    return false;
  value_list passed = {0};
  TN_FOR_EACH (operand, operands)
    pass_argument(self, tn_value_type(*operand), tn_converted_value(rewriter, *operand), &passed);
  tn_type result = packed_result_type(self, tn_value_types(results));
  tn_op *lowered = TN_CREATE(
      rewriter, "llvm.call", .operands = TN_AS(tn_values, passed),
      .results = {&result, result != NULL}, .attrs_from = op,
      .attrs = TN_SETTINGS(
          {"var_callee_type", variadic_type(self, callee, TN_AS(tn_values, passed), result)},
          {"arg_attrs", passed.count == operands.count ? tn_op_attr(op, "arg_attrs") : NULL},
          {"res_attrs", results.count == 1 ? tn_op_attr(op, "res_attrs") : NULL}));
  TN_RELEASE(passed);
  receive_results(self, op, result ? tn_op_result(lowered, 0) : NULL);
  return true;
}

static const tn_pattern_def patterns[] = {
    TN_PATTERN("lower-function", .root = "func.func", .generates = "llvm",
               .rewrite = lower_function),
    TN_PATTERN("lower-function-address", .root = "func.constant", .generates = "llvm",
               .rewrite = lower_address),
    TN_PATTERN("lower-return", .root = "func.return", .generates = "llvm", .rewrite = lower_return),
    TN_PATTERN("lower-call", .root = "func.call func.call_indirect", .generates = "llvm",
               .rewrite = lower_call),
    {0},
};

const tn_rules_def func_rules = {TN_RULES_SIZES, .name = "to-llvm/func",
                                 .patterns = (const tn_pattern_def *const[]){patterns, NULL}};
