// What the files of the llvm dialect share.
#ifndef LLVM_H
#define LLVM_H

#include "types.h"

// ---- The tables

extern const tn_enum_def enum_table[];
extern const tn_data_def attribute_table[];
extern const tn_op_def aggregate_ops[], arithmetic_ops[], call_ops[], constant_ops[], control_ops[],
    function_ops[], global_ops[], intrinsic_ops[], memory_ops[], vector_intrinsic_ops[];

#define FASTMATH "fastmathFlags: #llvm.fastmath = `#llvm.fastmath<none>`"
#define CONVENTION "CConv: #llvm.cconv = `#llvm.cconv<ccc>`"
#define SIGNATURE_ATTRS "arg_attrs: array<dictionary>?, res_attrs: array<dictionary>?"
#define VISIBILITY_ATTRS "visibility_: Visibility = default, dso_local: unit"
#define LINKAGE_ATTRS "linkage: #llvm.linkage, " VISIBILITY_ATTRS
#define ALIASING_ATTRS                                                                             \
  "access_groups: array<#llvm.access_group>?, alias_scopes: array<#llvm.alias_scope>?, "           \
  "noalias_scopes: array<#llvm.alias_scope>?, tbaa: array<#llvm.tbaa_tag>?"
#define BUNDLE_OPERANDS "op_bundle_operands: llvm_type... by op_bundle_sizes"
#define BUNDLE_ATTRS "op_bundle_sizes: dense_array<i32> = `array<i32>`, op_bundle_tags: array?"
#define BUNDLE_FORMAT                                                                              \
  "`` custom<Bundles>($op_bundle_operands, type($op_bundle_operands), $op_bundle_tags) "
#define FUNCTIONAL_TYPE " attr-dict `:` functional-type(operands, results)"
#define DESTINATION(block, group) "$" block " (`(` $" group "^ `:` type($" group ") `)`)? "

#define INTERFACES(...) ((const tn_interface[]){__VA_ARGS__, {0}})

// The values of enum cases that the code asks about.
typedef enum linkage {
  EXTERNAL,
  AVAILABLE_EXTERNALLY,
  LINKONCE,
  LINKONCE_ODR,
  WEAK,
  WEAK_ODR,
  APPENDING,
  INTERNAL,
  PRIVATE,
  EXTERN_WEAK,
  COMMON,
} linkage;

enum { NOT_ATOMIC, UNORDERED, MONOTONIC, ACQUIRE = 4, RELEASE, ACQUIRE_RELEASE };

// The positions of the properties that hot code reads.
enum { ALLOCA_TYPE, ALLOCA_ALIGNMENT };
enum { ACCESS_VOLATILE, ACCESS_ORDERING, ACCESS_SCOPE, ACCESS_ALIGNMENT }; // of a load or a store
enum { GEP_INDICES, GEP_TYPE, GEP_FLAGS };

// Stands for an operand among the constant indices of a getelementptr.
#define DYNAMIC_INDEX INT32_MIN

// ---- Small things

static inline tn_attr integer_attr(tn_context *context, uint32_t width, int64_t value) {
  return tn_integer_attr(tn_integer_type(context, width), value);
}

static inline tn_attr dense_array(tn_context *context, uint32_t width, tn_integers items) {
  return tn_dense_array_attr(tn_integer_type(context, width), items);
}

// A key for tn_context_bind that no other `purpose` shares.
static inline tn_attr context_key(const char *purpose, tn_attr subject) {
  tn_context *context = tn_attr_context(subject);
  return tn_array_attr(context, TN_ATTRS(tn_string_attr(context, tn_str(purpose)), subject));
}

// The items of an array that may be absent.
static inline tn_attrs items_of(tn_attr array) {
  return array ? tn_array_attr_items(array) : (tn_attrs){0};
}

// The case that an enum holds, bare or as the parameter of an attribute; 0 if it is absent.
static inline int64_t case_of(tn_attr attr) {
  if (tn_attr_is(attr, TN_ATTR_DIALECT))
    attr = tn_attr_parameters(attr).items[0];
  return attr ? (int64_t)tn_integer_attr_unsigned(attr) : 0;
}

static inline bool starts_with(tn_string text, const char *prefix) {
  return text.size >= strlen(prefix) && memcmp(text.data, prefix, strlen(prefix)) == 0;
}

static inline bool is_power_of_two(uint64_t value) { return value && !(value & (value - 1)); }

static inline tn_type type_attr_of(const tn_op *op, const char *name) {
  return tn_type_attr_value(tn_op_attr(op, name));
}

static inline tn_integers gep_indices(const tn_op *op) {
  return tn_dense_array_attr_items(tn_op_property(op, GEP_INDICES));
}

// The entry block of the op's first region, or NULL.

// For fold hooks: these give the only result, and are false if it is NULL.
static inline bool fold_to_constant(tn_folded *results, tn_attr constant) {
  results->constant = constant;
  return constant;
}

static inline bool fold_to_value(tn_folded *results, tn_value *value) {
  results->value = value;
  return value;
}

// ---- syntax.c

// Sets the unit attribute `field` if `keyword` is next, and says whether it was.
bool parse_flag(tn_parser *parser, const char *keyword, const char *field);
bool parse_integer_within(tn_parser *parser, int64_t least, int64_t most, int64_t *value);
// The case of an enum if one is next; otherwise 0.
int64_t parse_optional_case(tn_parser *parser, const char *enumeration);
// Sets `field` to the attribute `wrapper`, around the case of an enum.
void set_wrapped_case(tn_parser *parser, const char *field, const char *wrapper, int64_t value);
// The two together. Case 0 leaves the default.
void parse_wrapped_case(tn_parser *parser, const char *enumeration, const char *wrapper,
                        const char *field);
// A space and the case, unless it is case 0.
void print_optional_case(tn_printer *printer, const char *enumeration, tn_attr attr);
// An integer of any width as a signed number, without its type.
void print_signed(tn_printer *printer, tn_attr integer);
// `%a, %b : i32, i64)` as one part of `field`.
bool parse_operand_part(tn_parser *parser, const char *field);
void print_operand_part(tn_printer *printer, tn_values values);

// ---- Directives

#define DECLARE_DIRECTIVE(name)                                                                    \
  bool parse_##name(tn_parser *parser, const char *const *fields);                                 \
  void print_##name(tn_printer *printer, const char *const *fields)

DECLARE_DIRECTIVE(address_type);
DECLARE_DIRECTIVE(bundles);
DECLARE_DIRECTIVE(call_type);
DECLARE_DIRECTIVE(callee);
DECLARE_DIRECTIVE(clauses);
DECLARE_DIRECTIVE(comdat_body);
DECLARE_DIRECTIVE(container_type);
DECLARE_DIRECTIVE(destinations);
DECLARE_DIRECTIVE(indices);
DECLARE_DIRECTIVE(linkage);
DECLARE_DIRECTIVE(property);
DECLARE_DIRECTIVE(switch_cases);
bool parse_shuffle_type(tn_parser *parser, const char *const *fields);
bool parse_before_string(tn_parser *parser, const char *const *fields);
bool parse_zero_alignment(tn_parser *parser, const char *const *fields);
void print_nothing(tn_printer *printer, const char *const *fields);
// `comdat(@group::@selector)`, or nothing.
bool parse_comdat_use(tn_parser *parser);
void print_comdat_use(tn_printer *printer);

// ---- attributes.c

bool is_debug_node(tn_attr attr);
bool is_debug_scope(tn_attr attr);
bool is_debug_type(tn_attr attr);

// ---- constants.c

tn_value *create_constant(tn_rewriter *rewriter, tn_attr value, tn_type type);
tn_value *create_integer(tn_rewriter *rewriter, tn_type type, int64_t value);
tn_value *create_undefined(tn_rewriter *rewriter, tn_type type);
// The numbers that `constant`, which may be NULL, stands for as a value of `type`; or NULL.
tn_attr as_numbers(tn_attr constant, tn_type type);
// Whether `value` is an integer constant of at most 64 bits, and which.
bool constant_integer(const tn_value *value, int64_t *integer);
// Why a string cannot be a value of `type`, or NULL.
const char *string_problem(tn_attr value, tn_type type);

// ---- Verifiers and helpers that several kinds of op share

bool verify_bundles(tn_op *op);
bool verify_comdat_use(tn_op *op);
bool verify_dereferenceable(tn_op *op);
bool verify_weights(tn_op *op);
bool verify_module_attr(tn_op *op, tn_named_attr attr);
bool verify_parameter_attr(tn_op *function, tn_type type, tn_named_attr attr, bool is_result);

// The nearest llvm.func around `op`, or NULL.
tn_op *enclosing_function(const tn_op *op);
// Whether no op of its kind comes before it in its region. All can ask in linear time.
bool is_first_of_its_kind(const tn_op *op);
// Whether the function around `op` had an llvm.blocktag when it was verified.
bool is_in_tagged_function(const tn_op *op);
// The type of a function or an ifunc; NULL for any other op.
tn_type callable_type(const tn_op *symbol);
// The #llvm.di_subprogram in the location of a function, or NULL.
tn_attr subprogram_of(const tn_op *function);
// The attribute `name` of a function's or a call's argument, or NULL.
tn_attr argument_attr(const tn_op *op, size_t index, const char *name);
linkage linkage_of(const tn_op *symbol);

// ---- What the passes ask: slots.c, inlining.c, branches.c, canonicalize.c

extern const tn_slot_interface alloca_slot;
extern const tn_access_interface load_access, store_access, gep_access, copy_access, fill_access,
    marker_access, forward_access, declare_access, mention_access;
extern const tn_view_interface first_operand_view;
extern const tn_inline_interface inlining;
extern const tn_callable_interface function_callable;
extern const tn_pattern_def branch_patterns[];
extern const tn_rules_def canonicalization;

#endif
