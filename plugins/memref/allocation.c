// Where memory comes from and goes: the heap, the stack and its scopes, and globals.
#include "memref.h"

// ---- alloc, alloca and realloc

// A strided layout has a symbol for each `?`.
static size_t layout_symbol_count(tn_attr layout) {
  if (tn_attr_is(layout, TN_ATTR_AFFINE_MAP))
    return tn_affine_map_attr_symbol_count(layout);
  if (!tn_attr_is(layout, TN_ATTR_STRIDED_LAYOUT))
    return 0;
  return count_dynamic(tn_strided_layout_attr_strides(layout)) +
         (tn_strided_layout_attr_offset(layout) == TN_DYNAMIC);
}

static bool verify_alloc(tn_op *op) {
  size_t needed = layout_symbol_count(tn_memref_type_layout(tn_op_result_type(op, 0)));
  size_t given = tn_op_group(op, "symbolOperands").count;
  if (given != needed)
    return tn_op_error(op, "needs %zu operands in brackets for its layout's symbols, but has %zu",
                       needed, given);
  return verify_dynamic_sizes(op);
}

static bool verify_alloca(tn_op *op) {
  for (const tn_op *outer = tn_op_parent(op); outer; outer = tn_op_parent(outer))
    if (tn_op_has(outer, TN_ALLOCATION_SCOPE) || !tn_kind_is_defined(tn_op_kind(outer)))
      return verify_alloc(op);
  return tn_op_error(op, "must be inside a function, or another op that frees stack memory");
}

static bool verify_realloc(tn_op *op) {
  return verify_identity_layout(op, tn_op_operand_type(op, 0)) &&
         verify_identity_layout(op, tn_op_result_type(op, 0)) && verify_same_space(op) &&
         verify_same_element(op) && verify_dynamic_sizes(op);
}

// ---- alloca_scope

static bool parse_scope(tn_parser *parser) {
  return tn_parse_arrow_types(parser, "outputs") && tn_parse_region(parser, "bodyRegion") &&
         tn_parse_attr_dict(parser);
}

static void print_scope(tn_printer *printer, tn_op *op) {
  tn_values results = tn_op_results(op);
  tn_print(printer, " ");
  if (results.count) {
    tn_print(printer, " -> (");
    tn_print_value_types(printer, results);
    tn_print(printer, ")");
  }
  tn_print(printer, " ");
  tn_print_region(printer, tn_op_region(op, 0),
                  TN_HIDE_ARGUMENTS | (results.count ? 0 : TN_HIDE_TERMINATORS));
  tn_print_attr_dict(printer, "");
}

static bool verify_scope(tn_op *op) {
  tn_block *body = tn_op_body(op, 0);
  tn_values returned = tn_op_operands(tn_block_last_op(body)), results = tn_op_results(op);
  if (tn_block_arguments(body).count)
    return tn_op_error(op, "passes nothing to its region, so remove its arguments");
  if (returned.count != results.count)
    return tn_op_error(op, "has %zu results, but its region returns %zu values", results.count,
                       returned.count);
  for (size_t i = 0; i < results.count; i++)
    if (tn_value_type(returned.items[i]) != tn_value_type(results.items[i]))
      return tn_op_error(op, "needs its region to return '%s' for result #%zu",
                         tn_type_text(tn_value_type(results.items[i])), i);
  return true;
}

static void visit_scope_edges(const tn_op *op, const tn_op *from, const tn_attr *constants,
                              tn_region_edge_visitor visit, void *data) {
  (void)constants;
  if (from == op)
    visit((tn_region_edge){.target = tn_op_region(op, 0)}, data);
  else
    visit((tn_region_edge){NULL, tn_op_operands(from), tn_op_results(op)}, data);
}

static const tn_region_branch_interface scope_edges = {sizeof(scope_edges), visit_scope_edges};
static const tn_interface scope_interfaces[] = {{TN_REGION_BRANCH_INTERFACE, &scope_edges}, {0}};

// ---- global and get_global

static tn_type initializer_type(tn_type memref) {
  return tn_tensor_type(tn_type_shape(memref), tn_type_element(memref), NULL);
}

static bool is_elements(tn_attr attr) {
  tn_type type = tn_attr_type(attr);
  return type && tn_type_is_shaped(type) && tn_attr_kind_of(attr) != TN_ATTR_STRING;
}

bool parse_initializer(tn_parser *parser, const char *const *fields) {
  tn_type type = tn_parse_type(parser);
  if (!type)
    return false;
  if (tn_type_kind_of(type) != TN_TYPE_MEMREF || tn_type_element_count(type) == TN_DYNAMIC)
    return tn_parser_error(parser, "a global needs a memref type of static shape, not '%s'",
                           tn_type_text(type));
  tn_parser_set_attr(parser, fields[0], tn_type_attr(type));
  if (!tn_accept(parser, "="))
    return true;
  bool is_given = !tn_accept(parser, "uninitialized");
  tn_attr value = is_given ? tn_parse_attr(parser, initializer_type(type))
                           : tn_unit_attr(tn_parser_context(parser));
  if (!value)
    return false;
  if (is_given && !is_elements(value))
    return tn_parser_error(parser, "expected 'uninitialized', or elements such as 'dense<0>'");
  tn_parser_set_attr(parser, fields[1], value);
  return true;
}

void print_initializer(tn_printer *printer, const char *const *fields) {
  tn_print_type(printer, tn_type_attr_value(tn_printer_attr(printer, fields[0])));
  tn_attr value = tn_printer_attr(printer, fields[1]);
  if (!value)
    return;
  tn_print(printer, " = ");
  if (tn_attr_is(value, TN_ATTR_UNIT))
    tn_print(printer, "uninitialized");
  else
    tn_print_attr_without_type(printer, value);
}

static tn_type global_type(const tn_op *op) { return tn_type_attr_value(tn_op_attr(op, "type")); }

static bool verify_global(tn_op *op) {
  tn_attr value = tn_op_attr(op, "initial_value");
  if (!value || tn_attr_is(value, TN_ATTR_UNIT))
    return true;
  tn_type needed = initializer_type(global_type(op));
  if (!is_elements(value) || initializer_type(tn_attr_type(value)) != needed)
    return tn_op_error(op, "needs its initial value to be 'unit', or elements of type '%s'",
                       tn_type_text(needed));
  return true;
}

static bool verify_global_use(tn_op *op) {
  tn_attr name = tn_op_attr(op, "name");
  tn_op *global = tn_symbol_resolve(op, name);
  if (!tn_op_is(global, "memref.global"))
    return tn_op_error(op, "refers to %s, which is not a 'memref.global'", tn_attr_text(name));
  if (global_type(global) != tn_op_result_type(op, 0))
    return tn_op_error(op, "needs the type of %s, '%s'", tn_attr_text(name),
                       tn_type_text(global_type(global)));
  return true;
}

#define ALLOCATION(op_name)                                                                        \
  .name = (op_name), .operands = "dynamicSizes: index..., symbolOperands: index...",               \
  .results = "memref: memref", .attributes = "alignment: alignment?",                              \
  .format = "`(` $dynamicSizes `)` (`` `[` $symbolOperands^ `]`)? attr-dict `:` type($memref)",    \
  .effects = "allocate(memref)", .name_values = name_result, .data = (op_name)

const tn_op_def allocation_ops[] = {
    {ALLOCATION("alloc"), .verify = verify_alloc},
    {ALLOCATION("alloca"), .verify = verify_alloca, .interfaces = slot_interfaces},
    {.name = "realloc",
     .operands = "source: memref & rank_one, dynamicSizes: index?",
     .results = "result: memref & rank_one",
     .attributes = "alignment: alignment?",
     .format = "$source (`(` $dynamicSizes^ `)`)? attr-dict `:` type($source) `to` type($result)",
     .effects = "read(source), free(source), allocate(result)",
     .verify = verify_realloc},
    {.name = "dealloc",
     .operands = "memref: any_memref",
     .format = "$memref attr-dict `:` type($memref)",
     .effects = "free(memref)"},
    {.name = "alloca_scope",
     .results = "outputs: any...",
     .regions = "bodyRegion: block ends memref.alloca_scope.return",
     .traits = TN_RECURSIVE_EFFECTS | TN_ALLOCATION_SCOPE,
     .parse = parse_scope,
     .print = print_scope,
     .verify = verify_scope,
     .interfaces = scope_interfaces},
    {.name = "alloca_scope.return",
     .operands = "values: any...",
     .format = "attr-dict ($values^ `:` type($values))?",
     .traits = TN_PURE | TN_TERMINATOR | TN_RETURN_LIKE,
     .parents = "memref.alloca_scope"},
    {.name = "global",
     .attributes = "sym_name: symbol_name, sym_visibility: string?, "
                   "type: type<memref & static_shape>, initial_value: any?, constant: unit, "
                   "alignment: alignment?",
     .format = "($sym_visibility^)? (`constant` $constant^)? $sym_name `:` "
               "custom<Initializer>($type, $initial_value) attr-dict",
     .traits = TN_SYMBOL,
     .verify = verify_global},
    {.name = "get_global",
     .results = "result: memref & static_shape",
     .attributes = "name: symbol",
     .format = "$name `:` type($result) attr-dict",
     .traits = TN_PURE,
     .verify_symbols = verify_global_use},
    {0},
};

// ---- Patterns

static bool is_never_read(const tn_value *memory) {
  TN_FOR_EACH_USE (use, tn_value_first_use(memory))
    if (!tn_op_is(tn_use_op(use), "memref.dealloc") &&
        !(tn_op_is(tn_use_op(use), "memref.store") && tn_use_index(use) == 1))
      return false;
  return true;
}

static bool erase_unread_memory(tn_rewriter *rewriter, tn_op *op, const void *data) {
  (void)data;
  tn_value *memory = tn_op_result(op, 0);
  if (!is_never_read(memory))
    return false;
  TN_FOR_EACH_USE (use, tn_value_first_use(memory)) {
    tn_op *user = tn_use_op(use);
    // What a realloc was given must still be freed.
    if (tn_op_is(op, "memref.realloc") && tn_op_is(user, "memref.dealloc"))
      tn_set_operand(rewriter, user, 0, tn_op_operand(op, 0));
    else
      tn_erase(rewriter, user);
  }
  tn_erase(rewriter, op);
  return true;
}

// The first op after `op` that may take stack memory from `scope`, or NULL.
static tn_op *next_stack_user(const tn_op *scope, const tn_op *op) {
  tn_op *next = tn_walk_next(scope, op);
  while (next) {
    bool has_own_scope = tn_op_has(next, TN_ALLOCATION_SCOPE);
    if (!has_own_scope && !tn_op_has(next, TN_RECURSIVE_EFFECTS) &&
        (tn_op_effects(next) & TN_ALLOCATES) && !tn_op_is(next, "memref.alloc") &&
        !tn_op_is(next, "memref.realloc"))
      return next;
    // A loop is entered all the same: once it is lowered, it no longer frees anything.
    bool frees = has_own_scope && !tn_op_interface(next, TN_LOOP_INTERFACE);
    next = frees ? tn_walk_skip(scope, next) : tn_walk_next(scope, next);
  }
  return NULL;
}

static bool is_last_in_region(const tn_op *op) {
  tn_op *next = tn_op_next(op);
  tn_block *block = tn_op_block(op);
  return next && tn_op_has(next, TN_TERMINATOR) && !tn_block_next(block) &&
         !tn_block_previous(block);
}

static bool inline_scope(tn_rewriter *rewriter, tn_op *op, const void *data) {
  (void)data;
  tn_op *parent = tn_op_parent(op);
  bool ends_with_parent = tn_op_has(parent, TN_ALLOCATION_SCOPE) && is_last_in_region(op) &&
                          !tn_op_interface(parent, TN_LOOP_INTERFACE);
  if (!ends_with_parent && next_stack_user(op, op))
    return tn_decline(rewriter, "its stack memory would be freed later");
  tn_block *body = tn_op_body(op, 0);
  tn_op *end = tn_block_last_op(body);
  tn_inline_block(rewriter, body, (tn_values){0});
  tn_replace(rewriter, op, tn_op_operands(end));
  tn_erase(rewriter, end);
  return true;
}

static bool is_defined_in(const tn_op *outer, const tn_value *value) {
  return tn_op_contains(outer, tn_block_parent(tn_value_block(value)));
}

static bool forward_outer_values(tn_rewriter *rewriter, tn_op *op, const void *data) {
  (void)data;
  tn_values returned = tn_op_operands(tn_block_last_op(tn_op_body(op, 0)));
  bool changed = false;
  for (size_t i = 0; i < returned.count; i++)
    if (tn_value_first_use(tn_op_result(op, i)) && !is_defined_in(op, returned.items[i])) {
      tn_replace_uses(rewriter, tn_op_result(op, i), returned.items[i]);
      changed = true;
    }
  return changed;
}

static bool uses_value_from(const tn_op *op, const tn_op *outer) {
  tn_values operands = tn_op_operands(op);
  TN_FOR_EACH (operand, operands)
    if (is_defined_in(outer, *operand))
      return true;
  return false;
}

// Moves allocas out to the next scope, if nothing runs between the ends of the two.
static bool hoist_allocas(tn_rewriter *rewriter, tn_op *op, const void *data) {
  (void)data;
  tn_op *outer = op;
  while (is_last_in_region(outer) && !tn_op_has(tn_op_parent(outer), TN_ALLOCATION_SCOPE) &&
         tn_op_interface(tn_op_parent(outer), TN_REGION_BRANCH_INTERFACE))
    outer = tn_op_parent(outer);
  if (outer == op || !is_last_in_region(outer) ||
      !tn_op_has(tn_op_parent(outer), TN_ALLOCATION_SCOPE) ||
      tn_op_interface(tn_op_parent(outer), TN_LOOP_INTERFACE))
    return false;
  bool changed = false;
  tn_insert_before(rewriter, outer);
  TN_FOR_EACH_OP (inner, tn_op_body(op, 0))
    if (tn_op_is(inner, "memref.alloca") && !uses_value_from(inner, outer)) {
      tn_move(rewriter, inner);
      changed = true;
    }
  return changed;
}

const tn_pattern_def allocation_patterns[] = {
    TN_PATTERN("unread-memory", .root = "memref.alloc memref.alloca memref.realloc",
               .rewrite = erase_unread_memory),
    TN_PATTERN("constant-sizes", .root = "memref.alloc memref.alloca memref.view",
               .rewrite = fold_constant_sizes),
    TN_PATTERN("inline-alloca-scope", .root = "memref.alloca_scope", .rewrite = inline_scope),
    TN_PATTERN("scope-returns-outer-value", .root = "memref.alloca_scope",
               .rewrite = forward_outer_values),
    TN_PATTERN("hoist-allocas", .root = "memref.alloca_scope", .rewrite = hoist_allocas),
    {0},
};
