// The ops that give the same memory under another type or with a promise about it: the casts, view,
// reshape, transpose, assume_alignment and distinct_objects.
#include "memref.h"

static bool verify_cast(tn_op *op) {
  return can_cast(tn_op_operand_type(op, 0), tn_op_result_type(op, 0)) ||
         tn_op_error(op, "cannot cast '%s' to '%s': it may only add or drop what is known",
                     tn_type_text(tn_op_operand_type(op, 0)),
                     tn_type_text(tn_op_result_type(op, 0)));
}

static bool verify_space_cast(tn_op *op) {
  tn_type source = tn_op_operand_type(op, 0), target = tn_op_result_type(op, 0);
  bool fits = tn_type_kind_of(source) == tn_type_kind_of(target) &&
              (!tn_type_has_rank(source) ||
               (same_numbers(tn_type_shape(source), tn_type_shape(target)) &&
                tn_memref_type_layout(source) == tn_memref_type_layout(target)));
  return fits ? verify_same_element(op)
              : tn_op_error(op, "may change nothing but the memory space of '%s'",
                            tn_type_text(source));
}

static bool verify_view(tn_op *op) {
  return verify_identity_layout(op, tn_op_operand_type(op, 0)) &&
         verify_identity_layout(op, tn_op_result_type(op, 0)) && verify_same_space(op) &&
         verify_dynamic_sizes(op);
}

static bool verify_reshape(tn_op *op) {
  tn_type type = tn_op_result_type(op, 0);
  if (tn_type_has_rank(type) &&
      tn_type_element_count(tn_op_operand_type(op, 1)) != (int64_t)rank_of(type))
    return tn_op_error(op, "needs a shape of exactly %zu sizes for '%s'", rank_of(type),
                       tn_type_text(type));
  return verify_same_element(op) && verify_identity_layout(op, tn_op_operand_type(op, 0)) &&
         verify_identity_layout(op, type);
}

// ---- distinct_objects

static bool parse_distinct(tn_parser *parser) {
  if (!tn_parse_field(parser, "objects") || !tn_parse_attr_dict(parser) ||
      !tn_expect(parser, ":") || !tn_parse_field_types(parser, "objects"))
    return false;
  for (size_t i = 0; i < tn_parser_types(parser, "objects").count; i++)
    tn_parser_add_type(parser, "outputs", tn_parser_types(parser, "objects").items[i]);
  return true;
}

static void print_distinct(tn_printer *printer, tn_op *op) {
  tn_print(printer, " ");
  tn_print_values(printer, tn_op_operands(op));
  tn_print_attr_dict(printer, "");
  tn_print(printer, " : ");
  tn_print_value_types(printer, tn_op_operands(op));
}

static bool verify_distinct(tn_op *op) {
  tn_values results = tn_op_results(op);
  bool fits = results.count > 0 && results.count == tn_op_operands(op).count;
  for (size_t i = 0; fits && i < results.count; i++)
    fits = tn_value_type(results.items[i]) == tn_op_operand_type(op, i);
  return fits || tn_op_error(op, "needs one or more memrefs, and a result of the type of each");
}

// ---- transpose

typedef TN_VECTOR(tn_string) name_vector;

static bool parse_names(tn_parser *parser, name_vector *names) {
  if (!tn_expect(parser, "("))
    return false;
  for (bool more = !tn_peek(parser, ")"); more; more = tn_accept(parser, ",")) {
    TN_PUSH(*names, (tn_string){0});
    if (!tn_parse_keyword(parser, &TN_LAST(*names)))
      return false;
  }
  return tn_expect(parser, ")");
}

// Sets `targets` to the position in `from` of each of `to`. False unless each is there once.
static bool match_names(tn_context *context, name_vector from, name_vector to,
                        number_vector *targets) {
  tn_map places = {0};
  TN_FOR_EACH (name, from)
    tn_map_put(&places, tn_string_attr(context, *name), name);
  TN_FOR_EACH (name, to) {
    void **place = tn_map_slot(&places, tn_string_attr(context, *name));
    if (*place)
      TN_PUSH(*targets, (tn_string *)*place - from.items);
    *place = NULL;
  }
  tn_map_release(&places);
  return targets->count == from.count && targets->count == to.count;
}

bool parse_permutation(tn_parser *parser, const char *const *fields) {
  tn_context *context = tn_parser_context(parser);
  name_vector from = {0}, to = {0};
  number_vector targets = {0};
  bool ok = parse_names(parser, &from) && tn_expect(parser, "->") && parse_names(parser, &to) &&
            (match_names(context, from, to, &targets) ||
             tn_parser_error(parser, "expected a permutation, which names each dimension once"));
  if (ok)
    tn_parser_set_attr(parser, fields[0],
                       tn_permutation_map_attr(context, TN_AS(tn_integers, targets)));
  TN_RELEASE(from);
  TN_RELEASE(to);
  TN_RELEASE(targets);
  return ok;
}

void print_permutation(tn_printer *printer, const char *const *fields) {
  tn_attr map = tn_printer_attr(printer, fields[0]);
  for (int is_result = 0; is_result < 2; is_result++) {
    tn_print(printer, is_result ? " -> (" : "(");
    for (size_t i = 0; i < tn_affine_map_attr_result_count(map); i++) {
      tn_print(printer, i ? ", d" : "d");
      tn_print_integer(printer,
                       is_result ? tn_affine_map_attr_result_dimension(map, i) : (int64_t)i);
    }
    tn_print(printer, ")");
  }
}

static tn_integers permutation_of(const tn_op *op) {
  tn_attr map = tn_op_attr(op, "permutation");
  number_vector targets = {0};
  for (size_t i = 0; i < tn_affine_map_attr_result_count(map); i++)
    TN_PUSH(targets, tn_affine_map_attr_result_dimension(map, i));
  return keep_numbers(tn_op_result_type(op, 0), &targets);
}

static bool is_permutation(tn_integers targets) {
  bool *seen = tn_allocate(targets.count, sizeof(bool));
  size_t count = 0;
  TN_FOR_EACH (target, targets)
    if (*target >= 0 && (size_t)*target < targets.count && !seen[*target]) {
      seen[*target] = true;
      count++;
    }
  tn_free(seen);
  return count == targets.count;
}

static bool verify_transpose(tn_op *op) {
  tn_type source = tn_op_operand_type(op, 0);
  tn_integers targets = permutation_of(op);
  if (tn_affine_map_attr_dimension_count(tn_op_attr(op, "permutation")) != rank_of(source) ||
      targets.count != rank_of(source) || !is_permutation(targets))
    return tn_op_error(op, "needs a permutation of %zu dimensions", rank_of(source));
  tn_type expected = pick_dimensions(source, targets);
  if (!have_same_form(expected, tn_op_result_type(op, 0)))
    return tn_op_error(op, "needs the result type '%s'", tn_type_text(expected));
  return verify_same_element(op) && verify_same_space(op);
}

static bool fold_transpose(tn_op *op, const tn_attr *constants, tn_folded *results) {
  (void)constants;
  tn_integers targets = permutation_of(op);
  for (size_t i = 0; i < targets.count; i++)
    if (targets.items[i] != (int64_t)i)
      return false;
  results->value = tn_op_operand(op, 0);
  return tn_op_operand_type(op, 0) == tn_op_result_type(op, 0);
}

static bool join_transposes(tn_rewriter *rewriter, tn_op *op, const void *data) {
  (void)data;
  tn_op *inner = defined_by(tn_op_operand(op, 0), "memref.transpose");
  if (!inner)
    return false;
  tn_integers targets =
      pick_numbers(tn_op_result_type(op, 0), permutation_of(inner), permutation_of(op));
  tn_set_attr(rewriter, op, "permutation", tn_permutation_map_attr(tn_op_context(op), targets));
  tn_set_operand(rewriter, op, 0, tn_op_operand(inner, 0));
  return true;
}

static bool view_before_cast(tn_rewriter *rewriter, tn_op *op, const void *data) {
  (void)data;
  tn_value *source = skip_cast(tn_op_operand(op, 0));
  if (source == tn_op_operand(op, 0) || !has_identity_layout(tn_value_type(source)))
    return false;
  tn_set_operand(rewriter, op, 0, source);
  return true;
}

static const tn_view_interface transposed = {sizeof(transposed), 0, permutation_of};
static const tn_interface transpose_interfaces[] = {{TN_VIEW_INTERFACE, &transposed}, {0}};

#define CAST                                                                                       \
  .operands = "source: any_memref", .results = "result: any_memref",                               \
  .format = "$source attr-dict `:` type($source) `to` type($result)"

const tn_op_def view_ops[] = {
    {.name = "cast", CAST, .verify = verify_cast, VIEW("cast")},
    {.name = "memory_space_cast", CAST, .verify = verify_space_cast, VIEW("memspacecast")},
    {.name = "view",
     .operands = "source: memref<i8> & rank_one, shift: index, dynamicSizes: index...",
     .results = "result: memref",
     .format = "$source `[` $shift `]` `` `[` $dynamicSizes `]` attr-dict `:` type($source) `to` "
               "type($result)",
     .verify = verify_view,
     VIEW("view")},
    {.name = "reshape",
     .operands = "source: any_memref, shape: memref<signless | index> & rank_one",
     .results = "result: any_memref",
     .format = "$source `(` $shape `)` attr-dict `:` functional-type(operands, results)",
     .effects = "read(shape)",
     .verify = verify_reshape,
     .name_values = name_result,
     .data = "reshape",
     .interfaces = view_interfaces},
    {.name = "transpose",
     .operands = "source: strided",
     .results = "result: strided",
     .attributes = "permutation: affine_map",
     .format = "$source custom<Permutation>($permutation) attr-dict `:` type($source) `to` "
               "type($result)",
     .verify = verify_transpose,
     .fold = fold_transpose,
     VIEW_WITH("transpose", transpose_interfaces)},
    {.name = "assume_alignment",
     .operands = "source: M",
     .results = "result: M",
     .where = "M: memref",
     .attributes = "alignment: i32 & power_of_two",
     .format = "$source `,` $alignment attr-dict `:` type($source)",
     VIEW("assume_align")},
    {.name = "distinct_objects",
     .operands = "objects: memref...",
     .results = "outputs: memref...",
     .traits = TN_PURE,
     .parse = parse_distinct,
     .print = print_distinct,
     .verify = verify_distinct},
    {0},
};

const tn_pattern_def view_patterns[] = {
    TN_PATTERN("transpose-twice", .root = "memref.transpose", .rewrite = join_transposes),
    TN_PATTERN("view-before-cast", .root = "memref.view", .rewrite = view_before_cast),
    {0},
};
