// What the files of the scf dialect share.
#ifndef SCF_H
#define SCF_H

#include <tenon/tenon.h>

extern const tn_op_def branch_ops[], loop_ops[], parallel_ops[];
extern const tn_pattern_def branch_patterns[], loop_patterns[], parallel_patterns[],
    carried_patterns[];
extern const tn_loop_interface whole_loop;

// ---- Reading ops

// The operands of scf.for.
enum { FOR_LOWER, FOR_UPPER, FOR_STEP, FOR_INITS };

// The bounds of a loop, and the fields that hold them in scf.parallel and scf.forall.
enum { LOWER, UPPER, STEP, BOUND_COUNT };
extern const char *const parallel_bounds[BOUND_COUNT];
extern const tn_index_fields forall_bounds[BOUND_COUNT];

// NULL if the region is empty.

static inline tn_op *terminator_of(const tn_op *op, size_t region) {
  return tn_block_last_op(tn_op_body(op, region));
}

static inline tn_values arguments_of(const tn_op *op, size_t region) {
  return tn_block_arguments(tn_op_body(op, region));
}

static inline tn_values yielded_by(const tn_op *op, size_t region) {
  return tn_op_operands(terminator_of(op, region));
}

static inline tn_values first_values(tn_values values, size_t count) {
  return (tn_values){values.items, count};
}

static inline tn_values values_after(tn_values values, size_t count) {
  return count < values.count ? (tn_values){values.items + count, values.count - count}
                              : (tn_values){0};
}

// The region that an scf.if or an scf.index_switch runs when its operand is `selector`, or
// SIZE_MAX if that is not an integer. It takes NULL.
size_t chosen_region(const tn_op *op, tn_attr selector);

// Whether `value` is defined in one of the regions of `op`.
static inline bool is_defined_in(const tn_op *op, const tn_value *value) {
  return tn_op_contains(op, tn_block_parent(tn_value_block(value)));
}

// Whether the region does nothing: it has no block, or one with nothing but its terminator.
static inline bool is_idle(const tn_op *op, size_t region) {
  return !tn_op_body(op, region) || !tn_op_previous(terminator_of(op, region));
}

// What is certain about how often a loop's body runs.
typedef enum trips { UNKNOWN_TRIPS, NO_TRIP, ONE_TRIP, SOME_TRIPS } trips;

trips count_trips(tn_context *context, const tn_index bounds[BOUND_COUNT], bool is_unsigned);

// ---- Edits (edits.c)

typedef TN_VECTOR(tn_value *) value_vector;

void push_values(value_vector *vector, tn_values values);
tn_value *create_constant(tn_rewriter *rewriter, tn_type type, int64_t value);
// The bound as a value: a number becomes a constant at the insertion point.
tn_value *bound_value(tn_rewriter *rewriter, tn_index bound);
// Makes an op like `op` in front of it, with other operands and with results of the types of
// `models`, and moves the regions there.
tn_op *recreate(tn_rewriter *rewriter, tn_op *op, tn_values operands, tn_values models);
// Replaces `op` by what its region does for `arguments`. The results are the operands of the
// region's terminator, but for the first `skipped`.
void replace_by_region(tn_rewriter *rewriter, tn_op *op, size_t region, tn_values arguments,
                       size_t skipped);
// Like tn_replace_uses, but says whether there were any.
bool redirect_uses(tn_rewriter *rewriter, tn_value *value, tn_value *replacement);

// ---- scf.parallel and scf.forall (simplify_parallel.c)

typedef struct dimension {
  tn_index bounds[BOUND_COUNT];
  trips count;
} dimension;

typedef TN_VECTOR(dimension) dimension_vector;

static inline bool is_forall(const tn_op *op) { return tn_op_is(op, "scf.forall"); }

// The operands that the results start out as.
static inline tn_values initial_values(const tn_op *op) {
  return values_after(tn_op_operands(op), tn_op_operands(op).count - tn_op_results(op).count);
}

void push_dimensions(dimension_vector *dimensions, const tn_op *op);
// Moves one iteration to the insertion point, with its reductions, which update `totals`.
void inline_parallel_body(tn_rewriter *rewriter, tn_op *op, tn_values counters,
                          value_vector *totals);

// ---- Lowering (to_cf.c)

extern const tn_rules_def to_cf_rules;
extern const tn_pass_def to_cf_pass;

// Replaces an scf.execute_region by its blocks.
bool lower_execute(tn_rewriter *rewriter, tn_op *op, const void *data);

// ---- Syntax and checks (syntax.c)

bool parse_switch_cases(tn_parser *parser, const char *const *fields);
void print_switch_cases(tn_printer *printer, const char *const *fields);

// `(%a, %b)`: the counters of the next region.
bool parse_counters(tn_parser *parser, size_t *count);
// `(%a, %b)`: operands.
bool parse_operand_list(tn_parser *parser, const char *field);
// `(%argument = %operand, ...)`: operands, and arguments of the next region that have no type yet.
bool parse_assignments(tn_parser *parser, const char *field);
// Gives the types of the results to the operands in `field`.
bool type_like_results(tn_parser *parser, const char *field);

// Each of these writes `prefix` first, and the last two write nothing for an empty list.
void print_value_list(tn_printer *printer, const char *prefix, tn_values values);
void print_assignments(tn_printer *printer, const char *prefix, tn_values arguments,
                       tn_values operands);
void print_result_types(tn_printer *printer);
// A space and the region, without its arguments, and without a terminator that passes nothing on.
void print_body(tn_printer *printer, size_t region);

// Checks that two lists have the same types. The names, both plural, are for the error at `op`.
bool verify_same_types(const tn_op *op, const char *name, tn_values values, const char *other_name,
                       tn_values others);

#endif
