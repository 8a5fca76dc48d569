// The llvm dialect: LLVM IR as operations.
#include "llvm.h"

static bool is_float_or_vector(tn_type type) {
  return is_llvm_float(is_llvm_vector(type) ? tn_type_element(type) : type);
}

static bool is_integer_or_vector(tn_type type) {
  return tn_type_is_signless(is_llvm_vector(type) ? tn_type_element(type) : type, 0);
}

static bool is_pointer_or_vector(tn_type type) {
  return is_pointer(is_llvm_vector(type) ? tn_type_element(type) : type);
}

static bool is_llvm_aggregate(tn_type type) {
  return is_aggregate(type) && is_llvm_type_throughout(type);
}

static bool is_not_aggregate(tn_type type) { return is_llvm_type(type) && !is_aggregate(type); }

static bool is_fused_location(tn_attr attr) { return tn_attr_is(attr, TN_ATTR_FUSED_LOCATION); }

// What cmpxchg gives.
static tn_type with_flag(tn_type type) {
  tn_context *context = tn_type_context(type);
  bool can_be_compared = is_integer(type) || is_pointer(type);
  return can_be_compared ? literal_struct_type(context, TN_TYPES(type, tn_integer_type(context, 1)))
                         : NULL;
}

static const tn_constraint_def constraints[] = {
    {"llvm_type", .accepts_type = is_llvm_type},
    {"llvm_float", .accepts_type = is_llvm_float},
    {"llvm_vector", .accepts_type = is_llvm_vector},
    {"pointer", .accepts_type = is_pointer},
    {"floats", .accepts_type = is_float_or_vector},
    {"integers", .accepts_type = is_integer_or_vector},
    {"pointers", .accepts_type = is_pointer_or_vector},
    {"booleans", .means = "integers & like<i1>"},
    {"mask", .means = "llvm_vector & vector<i1>"},
    {"float_vector", .means = "floats & vector"},
    {"integer_vector", .means = "integers & vector"},
    {"pointer_vector", .means = "pointers & vector"},
    {"aggregate", .accepts_type = is_llvm_aggregate},
    {"non_aggregate", .accepts_type = is_not_aggregate},
    {"first_class", .accepts_type = is_first_class},
    {"loadable", .accepts_type = is_loadable},
    {"with_flag", .derive = with_flag},
    {"fused_location", .accepts_attr = is_fused_location},
    {"di_node", .accepts_attr = is_debug_node},
    {"di_scope", .accepts_attr = is_debug_scope},
    {"di_type", .accepts_attr = is_debug_type},
    {0},
};

static const tn_directive_def directives[] = {
    {"AddressType", parse_address_type, print_address_type},
    {"BeforeString", parse_before_string, print_nothing},
    {"Bundles", parse_bundles, print_bundles},
    {"CallType", parse_call_type, print_call_type},
    {"Callee", parse_callee, print_callee},
    {"Clauses", parse_clauses, print_clauses},
    {"ComdatBody", parse_comdat_body, print_comdat_body},
    {"ContainerType", parse_container_type, print_container_type},
    {"Destinations", parse_destinations, print_destinations},
    {"Indices", parse_indices, print_indices},
    {"Linkage", parse_linkage, print_linkage},
    {"Property", parse_property, print_property},
    {"ShuffleType", parse_shuffle_type, print_container_type},
    {"SwitchCases", parse_switch_cases, print_switch_cases},
    {"ZeroAlignment", parse_zero_alignment, print_nothing},
    {0},
};

static const tn_op_def *const ops[] = {
    memory_ops, constant_ops,  arithmetic_ops, control_ops,          call_ops, function_ops,
    global_ops, aggregate_ops, intrinsic_ops,  vector_intrinsic_ops, NULL,
};

static const tn_dialect_def dialect = {
    TN_DIALECT_SIZES,
    .name = "llvm",
    .summary = "LLVM IR: instructions, globals, debug info and target-independent intrinsics",
    .ops = ops,
    .types = type_table,
    .attributes = attribute_table,
    .enums = enum_table,
    .constraints = constraints,
    .directives = directives,
    .interfaces = INTERFACES({TN_INLINE_INTERFACE, &inlining}),
    .create_constant = create_constant,
    .verify_attr = verify_module_attr,
    .verify_signature_attr = verify_parameter_attr,
    .keeps_unknown_ops = true, // each release of MLIR has more intrinsics
};

TN_PLUGIN("llvm", "1.0", "dialect:llvm rules:canonicalize/llvm") {
  return tn_register_dialect(plugin, &dialect) && tn_register_rules(plugin, &canonicalization);
}
