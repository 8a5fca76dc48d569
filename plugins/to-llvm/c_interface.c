// The wrappers that `llvm.emit_c_interface` asks for. In C, a memref is the address of its
// descriptor, and a result that is a struct is written through a pointer that comes first.
#include "convention.h"

typedef struct c_signature {
  tn_types inputs; // of the original function
  tn_type result;  // of the lowered function, or NULL
  bool returns_by_pointer;
  tn_type_list parameters;
  TN_VECTOR(char) name;
} c_signature;

static c_signature c_signature_of(convention self, original function) {
  tn_type type = function.type;
  c_signature made = {.inputs = tn_function_type_inputs(type),
                      .result = packed_result_type(self, tn_function_type_results(type))};
  made.returns_by_pointer = tn_type_is_named(made.result, "llvm.struct");
  if (made.returns_by_pointer)
    TN_PUSH(made.parameters, pointer_type(self.rewriter, 0));
  TN_FOR_EACH (input, made.inputs)
    TN_PUSH(made.parameters, is_memref(*input) ? pointer_type(self.rewriter, 0)
                                               : tn_converted_type(self.rewriter, *input));
  const char *name = tn_string_attr_value(function.name).data;
  TN_RESERVE(made.name, strlen(name) + sizeof "_mlir_ciface_");
  (void)snprintf(made.name.items, made.name.capacity, "_mlir_ciface_%s", name);
  return made;
}

static tn_attr c_argument_attrs(tn_context *context, original function,
                                const c_signature *signature) {
  tn_attr given = function.argument_attrs;
  if (!given || !signature->returns_by_pointer)
    return given;
  TN_VECTOR(tn_attr) shifted = {0};
  TN_PUSH(shifted, tn_dictionary_attr(context, (tn_named_attrs){0}));
  tn_attrs items = tn_array_attr_items(given);
  TN_FOR_EACH (item, items)
    TN_PUSH(shifted, *item);
  given = tn_array_attr(context, TN_AS(tn_attrs, shifted));
  TN_RELEASE(shifted);
  return given;
}

static tn_op *declare_c_function(convention self, original function, const tn_op *lowered,
                                 const c_signature *signature) {
  tn_context *context = tn_rewriter_context(self.rewriter);
  tn_type type =
      function_type(self.rewriter, signature->returns_by_pointer ? NULL : signature->result,
                    TN_AS(tn_types, signature->parameters), false);
  return TN_CREATE(
      self.rewriter, "llvm.func", .attrs_from = lowered,
      .attrs = TN_SETTINGS(
          {"sym_name", tn_string_attr(context, tn_str(signature->name.items))},
          {"function_type", tn_type_attr(type)}, {"linkage", NULL}, {"memory_effects", NULL},
          {"arg_attrs", c_argument_attrs(context, function, signature)},
          {"res_attrs", signature->returns_by_pointer ? NULL : tn_op_attr(lowered, "res_attrs")}));
}

static tn_value *const *open_body(tn_rewriter *rewriter, tn_op *function, tn_types parameters) {
  tn_block *entry = tn_create_block(rewriter, tn_op_region(function, 0), NULL, parameters);
  tn_insert_at_end(rewriter, entry);
  return tn_block_arguments(entry).items;
}

// The C function calls the lowered one.
static void define_c_function(convention self, tn_op *c_function, const tn_op *lowered,
                              const c_signature *signature) {
  tn_rewriter *rewriter = self.rewriter;
  tn_value *const *arguments =
      open_body(rewriter, c_function, TN_AS(tn_types, signature->parameters));
  value_list passed = {0};
  for (size_t i = 0; i < signature->inputs.count; i++) {
    tn_type type = signature->inputs.items[i];
    tn_value *argument = arguments[i + signature->returns_by_pointer];
    pass_argument(self, type,
                  is_memref(type) ? load(rewriter, tn_converted_type(rewriter, type), argument)
                                  : argument,
                  &passed);
  }
  const char *name = tn_string_attr_value(tn_symbol_name(lowered)).data;
  tn_values results =
      tn_op_results(call(rewriter, name, TN_AS(tn_values, passed), signature->result));
  if (signature->returns_by_pointer)
    store(rewriter, results.items[0], arguments[0]);
  TN_CREATE(rewriter, "llvm.return",
            .operands = signature->returns_by_pointer ? (tn_values){0} : results);
  TN_RELEASE(passed);
}

// The lowered declaration gets a body that calls the C function.
static void call_c_function(convention self, tn_op *lowered, const c_signature *signature) {
  tn_rewriter *rewriter = self.rewriter;
  tn_type_list parameters = {0};
  TN_FOR_EACH (input, signature->inputs)
    add_parameter_types(self, *input, &parameters);
  tn_value *const *next = open_body(rewriter, lowered, TN_AS(tn_types, parameters));
  value_list passed = {0};
  if (signature->returns_by_pointer)
    TN_PUSH(passed, stack_memory(rewriter, signature->result, index_constant(rewriter, 1)));
  TN_FOR_EACH (input, signature->inputs) {
    tn_value *value = receive_argument(self, *input, &next);
    TN_PUSH(passed, is_memref(*input)
                        ? stack_memory(rewriter, tn_value_type(value), index_constant(rewriter, 1))
                        : value);
    if (is_memref(*input))
      store(rewriter, value, TN_LAST(passed));
  }
  tn_values results = tn_op_results(call(rewriter, signature->name.items, TN_AS(tn_values, passed),
                                         signature->returns_by_pointer ? NULL : signature->result));
  tn_value *loaded =
      signature->returns_by_pointer ? load(rewriter, signature->result, passed.items[0]) : NULL;
  TN_CREATE(rewriter, "llvm.return", .operands = loaded ? (tn_values){&loaded, 1} : results);
  TN_RELEASE(passed);
  TN_RELEASE(parameters);
}

void add_c_interface(convention self, original function, tn_op *lowered) {
  c_signature signature = c_signature_of(self, function);
  tn_insert_after(self.rewriter, lowered);
  tn_op *c_function = declare_c_function(self, function, lowered, &signature);
  if (tn_op_body(lowered, 0)) {
    define_c_function(self, c_function, lowered, &signature);
  } else {
    tn_set_attr(self.rewriter, lowered, "linkage",
                tn_attr_from_text(tn_rewriter_context(self.rewriter), "#llvm.linkage<private>"));
    call_c_function(self, lowered, &signature);
  }
  TN_RELEASE(signature.parameters);
  TN_RELEASE(signature.name);
}
