// Constants: numbers and aggregates of them, undefined values, and the addresses of symbols.
#include "llvm.h"

// ---- Making and reading constants

static bool is_number(tn_attr attr) {
  return tn_attr_is(attr, TN_ATTR_INTEGER) || tn_attr_is(attr, TN_ATTR_FLOAT);
}

static bool is_elements(tn_attr attr) {
  return tn_attr_is(attr, TN_ATTR_DENSE_ELEMENTS) || tn_attr_is(attr, TN_ATTR_DENSE_STRINGS) ||
         tn_attr_is(attr, TN_ATTR_DENSE_RESOURCE) || tn_attr_is(attr, TN_ATTR_SPARSE_ELEMENTS);
}

static const char *constant_problem(tn_attr value, tn_type type);

static tn_value *create_with(tn_rewriter *rewriter, const char *name, tn_type type,
                             const char *field, tn_attr value) {
  return TN_CREATE_VALUE(rewriter, name, .results = TN_TYPES(type),
                         .attrs = {&(tn_setting){field, value}, field ? 1 : 0});
}

tn_value *create_constant(tn_rewriter *rewriter, tn_attr value, tn_type type) {
  if (!is_llvm_type(type))
    return NULL;
  if (tn_attr_is(value, TN_ATTR_SYMBOL_REF) && is_pointer(type))
    return create_with(rewriter, "llvm.mlir.addressof", type, "global_name", value);
  if (!tn_attr_is(value, TN_ATTR_DIALECT))
    return constant_problem(value, type)
               ? NULL
               : create_with(rewriter, "llvm.mlir.constant", type, "value", value);
  if (tn_attr_is_named(value, "llvm.undef"))
    return create_undefined(rewriter, type);
  if (tn_attr_is_named(value, "llvm.poison"))
    return create_with(rewriter, "llvm.mlir.poison", type, NULL, NULL);
  if (tn_attr_is_named(value, "llvm.zero") && can_be_zero(type))
    return create_with(rewriter, "llvm.mlir.zero", type, NULL, NULL);
  if (tn_attr_is_named(value, "llvm.blockaddress") && is_pointer(type))
    return create_with(rewriter, "llvm.blockaddress", type, "block_addr", value);
  if (tn_attr_is_named(value, "llvm.dso_local_equivalent") && is_pointer(type))
    return create_with(rewriter, "llvm.dso_local_equivalent", type, "function_name",
                       tn_attr_parameter(value, "sym"));
  return NULL;
}

tn_value *create_integer(tn_rewriter *rewriter, tn_type type, int64_t value) {
  return create_constant(rewriter, tn_integer_attr(type, value), type);
}

tn_value *create_undefined(tn_rewriter *rewriter, tn_type type) {
  return create_with(rewriter, "llvm.mlir.undef", type, NULL, NULL);
}

tn_attr as_numbers(tn_attr constant, tn_type type) {
  if (!constant || tn_attr_type(constant) == type)
    return constant;
  if (!tn_attr_is_named(constant, "llvm.zero"))
    return NULL;
  tn_type element = tn_type_element(type);
  if (tn_type_kind_of(element) == TN_TYPE_FLOAT)
    return tn_splat(type, tn_float_attr(element, 0));
  return is_integer(element) ? tn_integer_splat(type, 0) : NULL;
}

bool constant_integer(const tn_value *value, int64_t *integer) {
  tn_type type = tn_value_type(value);
  tn_attr number = as_numbers(tn_value_constant(value), type);
  if (!tn_attr_is(number, TN_ATTR_INTEGER) || tn_type_width(type) > 64)
    return false;
  *integer = tn_integer_attr_value(number);
  return true;
}

// An integer may be written with another type than it has. Folders get it with its own.
static bool fold_constant(tn_op *op, const tn_attr *constants, tn_folded *results) {
  (void)constants;
  tn_attr value = tn_op_property(op, 0);
  tn_type written = tn_attr_type(value), type = tn_op_result_type(op, 0);
  if (written == type || !tn_attr_is(value, TN_ATTR_INTEGER) || !is_integer(type))
    return fold_to_constant(results, value);
  bool is_unsigned = is_integer(written) && (tn_type_width(written) == 1 ||
                                             tn_integer_type_signedness(written) == TN_UNSIGNED);
  tn_operation resize = is_unsigned ? TN_RESIZE_UNSIGNED : TN_RESIZE_SIGNED;
  return fold_to_constant(results, tn_compute(resize, TN_ATTRS(value), type));
}

// The op's `data` names the attribute that it stands for, which takes the op's property if any.
static bool fold_to_attribute(tn_op *op, const tn_attr *constants, tn_folded *results) {
  (void)constants;
  const tn_op_def *definition = tn_op_definition(op);
  tn_attr property = definition->attributes ? tn_op_property(op, 0) : NULL;
  return fold_to_constant(results, tn_dialect_attr(tn_op_context(op), definition->data,
                                                   (tn_attrs){&property, property ? 1 : 0}));
}

// ---- Verifying values

static const char *struct_problem(tn_attr value, tn_type type) {
  if (!tn_attr_is(value, TN_ATTR_ARRAY) || items_of(value).count != member_count(type))
    return "expected an array attribute with one item for each member of the struct";
  for (size_t i = 0; i < member_count(type); i++) {
    tn_attr item = items_of(value).items[i];
    if (!is_number(item) || tn_attr_type(item) != member_type(type, i))
      return "expected each item to be an integer or a float of the type of its struct member";
  }
  return NULL;
}

// `type` is an array of structs, of any number of dimensions.
static const char *nested_problem(tn_attr value, tn_type type) {
  if (tn_attr_is_named(value, "llvm.zero") || tn_attr_is_named(value, "llvm.undef"))
    return NULL;
  if (!tn_attr_is(value, TN_ATTR_ARRAY))
    return "each item must be #llvm.zero, #llvm.undef or an array as long as the struct";
  tn_attrs items = items_of(value);
  if (type_is(type, LLVM_STRUCT))
    return items.count == member_count(type) ? NULL : "each item must be as long as the struct";
  if (items.count != member_count(type))
    return "array attribute size does not match array type size";
  const char *problem = NULL;
  for (size_t i = 0; i < items.count && !problem; i++)
    problem = nested_problem(items.items[i], member_type(type, 0));
  return problem;
}

static const char *array_problem(tn_attr value, tn_type type) {
  tn_type element = type;
  while (type_is(element, LLVM_ARRAY))
    element = member_type(element, 0);
  return type_is(element, LLVM_STRUCT)
             ? nested_problem(value, type)
             : "expected a struct, or an array of structs, as the type of an array attribute";
}

// A float that LLVM has no type for is given as an integer of its width.
static const char *float_problem(tn_type written, tn_type type) {
  if (is_llvm_float(type) && type != written)
    return "attribute and type have different float semantics";
  if (is_integer(type) && tn_type_width(type) != tn_type_width(written))
    return "expected an integer type as wide as the float";
  return NULL;
}

static const char *elements_problem(tn_attr value, tn_type type) {
  if (!is_vector(type) && !type_is(type, LLVM_ARRAY))
    return "expected vector or array type";
  uint64_t count = 1;
  for (; type_is(type, LLVM_ARRAY); type = member_type(type, 0))
    count *= member_count(type);
  if (is_scalable(type))
    return tn_attr_is(value, TN_ATTR_DENSE_ELEMENTS) && tn_dense_elements_attr_is_splat(value)
               ? NULL
               : "scalable vector type requires a splat attribute";
  count *= is_vector(type) ? (uint64_t)tn_type_element_count(type) : 1;
  if (count != (uint64_t)tn_type_element_count(tn_attr_type(value)))
    return "type and attribute have a different number of elements";
  tn_type written = tn_type_element(tn_attr_type(value)), element = tn_type_element(type);
  if (tn_type_kind_of(written) == TN_TYPE_FLOAT)
    return float_problem(written, element);
  return is_integer(written) && !is_integer(element)
             ? "expected integer element type for integer elements attribute"
             : NULL;
}

const char *string_problem(tn_attr value, tn_type type) {
  bool fits = type_is(type, LLVM_ARRAY) && tn_type_is_signless(member_type(type, 0), 8) &&
              member_count(type) == tn_string_attr_value(value).size;
  return fits ? NULL : "requires an i8 array type of the length of the string";
}

static const char *constant_problem(tn_attr value, tn_type type) {
  if (tn_attr_is(value, TN_ATTR_INTEGER))
    return is_integer(type) ? NULL : "expected integer type";
  if (tn_attr_is(value, TN_ATTR_STRING))
    return string_problem(value, type);
  if (type_is(type, LLVM_STRUCT))
    return struct_problem(value, type);
  if (type_is(type, LLVM_TARGET))
    return "does not support target extension type";
  if (tn_attr_is(value, TN_ATTR_FLOAT))
    return float_problem(tn_attr_type(value), type);
  if (is_elements(value))
    return elements_problem(value, type);
  return tn_attr_is(value, TN_ATTR_ARRAY)
             ? array_problem(value, type)
             : "only supports integer, float, string or elements attributes";
}

static bool verify_constant(tn_op *op) {
  const char *problem = constant_problem(tn_op_property(op, 0), tn_op_result_type(op, 0));
  return !problem || tn_op_error(op, "%s", problem);
}

static bool verify_zero(tn_op *op) {
  return can_be_zero(tn_op_result_type(op, 0)) ||
         tn_op_error(op, "target extension type does not support zero-initializer");
}

// ---- Verifying addresses

static bool verify_address(tn_op *op) {
  const tn_op *symbol = tn_symbol_resolve(op, tn_op_property(op, 0));
  uint64_t space = address_space(tn_op_result_type(op, 0)), expected = space;
  if (tn_op_is(symbol, "llvm.mlir.global"))
    expected = tn_integer_attr_unsigned(tn_op_attr(symbol, "addr_space"));
  else if (tn_op_is(symbol, "llvm.mlir.alias"))
    expected = address_space(tn_op_operand_type(tn_block_last_op(tn_op_body(symbol, 0)), 0));
  else if (!tn_op_is(symbol, "llvm.func") && !tn_op_is(symbol, "llvm.mlir.ifunc"))
    return tn_op_error(op, "must reference a global defined by 'llvm.mlir.global', "
                           "'llvm.mlir.alias' or 'llvm.func' or 'llvm.mlir.ifunc'");
  return space == expected ||
         tn_op_error(op, "pointer address space must match address space of the referenced global");
}

static bool verify_equivalent(tn_op *op) {
  tn_op *symbol = tn_symbol_resolve(op, tn_op_property(op, 0));
  if (tn_op_is(symbol, "llvm.mlir.alias")) {
    TN_FOR_EACH_NESTED (inner, symbol)
      if (tn_op_is(inner, "llvm.mlir.addressof") &&
          tn_op_is(tn_symbol_resolve(inner, tn_op_property(inner, 0)), "llvm.mlir.global"))
        return tn_op_error(op, "must reference an alias to a function");
  } else if (!tn_op_is(symbol, "llvm.func")) {
    return tn_op_error(op, "must reference a global defined by 'llvm.func' or 'llvm.mlir.alias'");
  }
  return linkage_of(symbol) != EXTERN_WEAK ||
         tn_op_error(op, "target function with 'extern_weak' linkage not allowed");
}

// Whether `function` has the tag of `address`. `known` has each function that has been searched,
// and the address of each tag in it.
static bool has_tag(tn_map *known, tn_op *function, tn_attr address) {
  if (!tn_map_get(known, function)) {
    tn_map_put(known, function, function);
    tn_attr name = tn_attr_parameter(address, "function");
    TN_FOR_EACH_NESTED (op, function)
      if (tn_op_is(op, "llvm.blocktag"))
        tn_map_put(known,
                   tn_dialect_attr(tn_op_context(op), "llvm.blockaddress",
                                   TN_ATTRS(name, tn_op_property(op, 0))),
                   op);
  }
  return tn_map_get(known, address);
}

static bool verify_block_address(const tn_op *op, tn_map *known) {
  tn_attr address = tn_op_property(op, 0);
  tn_op *function = tn_symbol_resolve(op, tn_attr_parameter(address, "function"));
  if (!tn_op_is(function, "llvm.func"))
    return tn_op_error(op, "must reference a function defined by 'llvm.func'");
  return has_tag(known, function, address) ||
         tn_op_error(op, "expects an existing block label target in the referenced function");
}

// The first address in a region checks them all, so that a jump table searches its function once.
static bool verify_block_addresses(tn_op *first) {
  if (!tn_op_block(first) || !is_first_of_its_kind(first))
    return true;
  tn_map known = {0};
  bool are_valid = true;
  for (tn_block *block = tn_op_block(first); block; block = tn_block_next(block))
    TN_FOR_EACH_OP (op, block)
      if (are_valid && tn_op_kind(op) == tn_op_kind(first))
        are_valid = verify_block_address(op, &known);
  tn_map_release(&known);
  return are_valid;
}

#define FILLER(op_name, ...)                                                                       \
  {                                                                                                \
    "mlir." op_name, .results = "res: llvm_type", .format = "attr-dict `:` type($res)",            \
                     .traits = TN_PURE | TN_CONSTANT, .fold = fold_to_attribute,                   \
                     .data = "llvm." op_name, __VA_ARGS__                                          \
  }

#define ADDRESS(op_name, field, constraint, ...)                                                   \
  {                                                                                                \
    op_name, .results = "res: pointer", .attributes = field ": " constraint,                       \
             .format = "$" field " attr-dict `:` type($res)", .traits = TN_PURE | TN_CONSTANT,     \
             __VA_ARGS__                                                                           \
  }

const tn_op_def constant_ops[] = {
    {"mlir.constant", .results = "res: llvm_type", .attributes = "value: any",
     .format = "`(` $value `)` attr-dict `:` type($res)", .traits = TN_PURE | TN_CONSTANT,
     .verify = verify_constant, .fold = fold_constant},
    FILLER("undef", ),
    FILLER("poison", ),
    FILLER("zero", .verify = verify_zero),
    {"mlir.none", .results = "res: !llvm.token", .format = "attr-dict `:` qualified(type($res))",
     .traits = TN_PURE},
    ADDRESS("mlir.addressof", "global_name", "symbol", .verify_symbols = verify_address),
    ADDRESS("dso_local_equivalent", "function_name", "symbol", .verify_symbols = verify_equivalent,
            .fold = fold_to_attribute, .data = "llvm.dso_local_equivalent"),
    ADDRESS("blockaddress", "block_addr", "#llvm.blockaddress",
            .verify_symbols = verify_block_addresses),
    {0},
};
