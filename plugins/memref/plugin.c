// The memref dialect: buffers of any rank, with sizes and strides that may be known only at run
// time.
#include "memref.h"
#include "memref.rules.h"

static bool has_rank_one(tn_type type) { return rank_of(type) == 1; }

static bool has_static_shape(tn_type type) { return tn_type_element_count(type) != TN_DYNAMIC; }

static bool is_strided(tn_type type) {
  return tn_type_kind_of(type) == TN_TYPE_MEMREF &&
         (!tn_memref_type_layout(type) || strided_form_of(type).is_strided);
}

static bool is_power_of_two(tn_attr attr) {
  int64_t value = tn_attr_is(attr, TN_ATTR_INTEGER) ? tn_integer_attr_value(attr) : 0;
  return value > 0 && (value & (value - 1)) == 0;
}

static const tn_constraint_def constraints[] = {
    {"any_memref", .means = "memref | unranked_memref"},
    {"rank_one", .accepts_type = has_rank_one},
    {"static_shape", .accepts_type = has_static_shape},
    {"strided", .accepts_type = is_strided},
    {"power_of_two", .accepts_attr = is_power_of_two},
    {"alignment", .means = "i64 & power_of_two"},
    {0},
};

static const tn_enum_def enums[] = {
    {.name = "AtomicKind",
     .cases = "addf addi andi assign maximumf maxnumf maxs maxu minimumf minnumf mins minu mulf "
              "muli ori xori",
     .width = 64},
    {0},
};

static bool parse_list(tn_parser *parser, const char *const *fields) {
  return tn_parse_index_list(parser, "[", (tn_index_fields){fields[0], fields[1]}, "]");
}

static void print_list(tn_printer *printer, const char *const *fields) {
  tn_print_index_list(printer, "[", (tn_index_fields){fields[0], fields[1]}, "]");
}

static const tn_directive_def directives[] = {
    {"Initializer", parse_initializer, print_initializer},
    {"List", parse_list, print_list},
    {"Permutation", parse_permutation, print_permutation},
    {0},
};

static const tn_inline_interface inlining = {.size = sizeof(inlining)};
static const tn_interface interfaces[] = {{TN_INLINE_INTERFACE, &inlining}, {0}};

static const tn_op_def *const ops[] = {allocation_ops, access_ops,  query_ops, view_ops,
                                       slice_ops,      reshape_ops, NULL};

static const tn_dialect_def dialect = {
    TN_DIALECT_SIZES,
    .name = "memref",
    .summary = "Buffers in memory, and views of them",
    .ops = ops,
    .enums = enums,
    .constraints = constraints,
    .directives = directives,
    .interfaces = interfaces,
    .create_constant = create_constant,
};

// ---- Canonicalization

// The type of an argument that is a memref, or NULL.
static tn_type memref_argument(tn_rule_argument argument) {
  tn_type type = argument.value ? tn_value_type(argument.value) : NULL;
  return type && (tn_type_kind_of(type) == TN_TYPE_MEMREF ||
                  tn_type_kind_of(type) == TN_TYPE_UNRANKED_MEMREF)
             ? type
             : NULL;
}

static tn_attr call_can_cast(tn_context *context, const tn_rule_argument *arguments) {
  tn_type source = memref_argument(arguments[0]), target = memref_argument(arguments[1]);
  return source && target ? tn_bool_attr(context, can_cast(source, target)) : NULL;
}

static tn_attr call_is_empty(tn_context *context, const tn_rule_argument *arguments) {
  tn_type type = memref_argument(arguments[0]);
  if (!type)
    return NULL;
  tn_integers sizes = tn_type_shape(type);
  bool is_empty = false;
  TN_FOR_EACH (size, sizes)
    is_empty |= *size == 0;
  return tn_bool_attr(context, is_empty);
}

static const tn_rule_function functions[] = {
    {"can_cast", 2, call_can_cast},
    {"is_empty", 1, call_is_empty},
    {0},
};

static const tn_pattern_def *const patterns[] = {allocation_patterns,
                                                 access_patterns,
                                                 query_patterns,
                                                 view_patterns,
                                                 slice_patterns,
                                                 reshape_patterns,
                                                 NULL};

static const tn_rules_def canonicalization = {
    TN_RULES_SIZES,         .name = "canonicalize/memref", .text = memref_rules,
    .file = "memref.rules", .patterns = patterns,          .functions = functions,
};

TN_PLUGIN("memref", "1.0", "dialect:memref rules:canonicalize/memref needs dialect:arith") {
  return tn_register_dialect(plugin, &dialect) && tn_register_rules(plugin, &canonicalization);
}
