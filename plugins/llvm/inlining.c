// Which calls may be inlined, and what the copy of a body needs to mean the same in its caller.
#include "layout.h"

enum { NO_TAIL_CALL, TAIL_CALL, MUST_TAIL_CALL };

// The type of an argument that is passed as the address of a copy, or NULL.
static tn_type copied_type(const tn_op *function, size_t index) {
  tn_attr type = argument_attr(function, index, "llvm.byval");
  return type ? tn_type_attr_value(type) : NULL;
}

static bool copies_argument(const tn_op *function, size_t index) {
  return copied_type(function, index);
}

static bool is_replaceable(const tn_op *function) {
  linkage kind = linkage_of(function);
  return kind == WEAK || kind == LINKONCE || kind == EXTERN_WEAK;
}

const tn_callable_interface function_callable = {sizeof(tn_callable_interface), is_replaceable,
                                                 copies_argument};

// ---- What may be inlined

static int64_t tail_kind(const tn_op *op) {
  return tn_op_is(op, "llvm.call") ? case_of(tn_op_attr(op, "TailCallKind")) : NO_TAIL_CALL;
}

static bool passes_through(const tn_op *function, const char *name) {
  tn_attrs extras = items_of(tn_op_attr(function, "passthrough"));
  TN_FOR_EACH (extra, extras)
    if (tn_attr_is(*extra, TN_ATTR_STRING) && tn_string_is(tn_string_attr_value(*extra), name))
      return true;
  return false;
}

// A function such as setjmp comes back to the frame that called it.
static bool returns_twice(const tn_op *op) {
  tn_attr name = tn_op_is(op, "llvm.call") ? tn_op_attr(op, "callee") : NULL;
  const tn_op *callee = name ? tn_symbol_resolve(op, name) : NULL;
  return tn_op_is(callee, "llvm.func") && passes_through(callee, "returns_twice");
}

static bool can_move(const tn_op *op) {
  return !tn_op_is(op, "llvm.intr.vastart") && !tn_op_is(op, "llvm.blocktag") &&
         tail_kind(op) != MUST_TAIL_CALL && !returns_twice(op);
}

static tn_attrs features_of(const tn_op *function) {
  tn_attr features = function ? tn_op_attr(function, "target_features") : NULL;
  return items_of(features ? tn_attr_parameter(features, "features") : NULL);
}

static bool contains(tn_attrs list, tn_attr item) {
  TN_FOR_EACH (entry, list)
    if (*entry == item)
      return true;
  return false;
}

static bool has_features_of(const tn_op *caller, const tn_op *function) {
  tn_attrs needed = features_of(function), present = features_of(caller);
  TN_FOR_EACH (feature, needed)
    if (starts_with(tn_string_attr_value(*feature), "+") && !contains(present, *feature))
      return false;
  return true;
}

static bool can_pass(const tn_op *function, size_t index) {
  if (argument_attr(function, index, "llvm.inalloca"))
    return false;
  if (!copied_type(function, index))
    return true;
  data_layout layout = layout_around(function);
  return allocated_size(&layout, copied_type(function, index)) <= INT64_MAX;
}

static bool can_inline(const tn_op *call, const tn_op *function) {
  static const char *const obstacles[] = {"noduplicate", "presplitcoroutine", "returns_twice",
                                          "strictfp", "naked"};
  if (!tn_op_is(call, "llvm.call") || !tn_op_is(function, "llvm.func") ||
      tn_op_attr(call, "no_inline") || tn_op_attr(function, "no_inline") ||
      tn_op_attr(function, "personality") || tn_op_attr(call, "op_bundle_tags"))
    return false;
  signature parts = signature_of(callable_type(function));
  for (size_t i = 0; i < parts.inputs.count; i++)
    if (!can_pass(function, i))
      return false;
  for (size_t i = 0; i < TN_COUNT(obstacles); i++)
    if (passes_through(function, obstacles[i]))
      return false;
  return !parts.is_variadic && has_features_of(enclosing_function(call), function);
}

// ---- Arguments

static bool writes_nothing(const tn_op *function) {
  enum { MAY_WRITE = 2 };
  tn_attr effects = tn_op_attr(function, "memory_effects");
  return effects && !(case_of(tn_attr_parameter(effects, "argMem")) & MAY_WRITE) &&
         !(case_of(tn_attr_parameter(effects, "other")) & MAY_WRITE);
}

static int64_t known_alignment(const tn_value *address) {
  const tn_op *source = tn_value_op(address);
  int64_t stated =
      tn_op_is(source, "llvm.alloca") ? case_of(tn_op_property(source, ALLOCA_ALIGNMENT)) : 0;
  return stated ? stated : 1;
}

// The first block of the nearest op that frees stack memory.
static tn_block *stack_entry(const tn_op *op) {
  for (const tn_op *outer; (outer = tn_op_parent(op)) && tn_op_parent(outer) &&
                           !tn_op_has(outer, TN_ALLOCATION_SCOPE) &&
                           !tn_op_has(outer, TN_ISOLATED);)
    op = outer;
  return tn_region_first_block(tn_block_region(tn_op_block(op)));
}

static tn_value *pass_argument(tn_rewriter *rewriter, const tn_op *call, const tn_op *function,
                               size_t index, tn_value *passed) {
  tn_type type = copied_type(function, index);
  int64_t alignment = type ? case_of(argument_attr(function, index, "llvm.align")) : 0;
  if (!type || (writes_nothing(function) && alignment <= known_alignment(passed)))
    return passed;
  tn_context *context = tn_op_context(call);
  tn_type i64 = tn_integer_type(context, 64);
  data_layout layout = layout_around(call);
  if (alignment < (int64_t)alignment_of(&layout, type))
    alignment = (int64_t)alignment_of(&layout, type);

  tn_insertion at_call = tn_get_insertion(rewriter);
  tn_insert_at_start(rewriter, stack_entry(call));
  tn_value *copy = TN_CREATE_VALUE(
      rewriter, "llvm.alloca", .operands = TN_VALUES(create_integer(rewriter, i64, 1)),
      .results = TN_TYPES(tn_value_type(passed)),
      .attrs = TN_SETTINGS({"elem_type", tn_type_attr(type)},
                           {"alignment", tn_integer_attr(i64, alignment)}));
  tn_set_insertion(rewriter, at_call);
  tn_value *length = create_integer(rewriter, i64, (int64_t)stored_size(&layout, type));
  TN_CREATE(rewriter, "llvm.intr.memcpy", .operands = TN_VALUES(copy, passed, length),
            .attrs = TN_SETTINGS({"isVolatile", tn_bool_attr(context, false)}));
  return copy;
}

// ---- The copy of the body

typedef struct adjustment {
  tn_rewriter *rewriter;
  const tn_op *call;
  const tn_block *entry;
  tn_map renewed;   // alias scopes and their domains
  bool grows_stack; // whether an alloca stays where it is
} adjustment;

// What one call promises about aliasing does not hold between two calls, so each gets its own
// scopes.
static tn_attr renew(adjustment *self, tn_attr scope) {
  tn_attr made = tn_map_get(&self->renewed, scope);
  if (made)
    return made;
  tn_context *context = tn_attr_context(scope);
  tn_attr id = tn_distinct_attr(tn_unit_attr(context)),
          text = tn_attr_parameter(scope, "description");
  made = tn_attr_is_named(scope, "llvm.alias_scope")
             ? tn_dialect_attr(context, "llvm.alias_scope",
                               TN_ATTRS(id, renew(self, tn_attr_parameter(scope, "domain")), text))
             : tn_dialect_attr(context, "llvm.alias_scope_domain", TN_ATTRS(id, text));
  tn_map_put(&self->renewed, scope, made);
  return made;
}

// Gives an access the scopes or groups of the call, after its own.
static void adjust_list(adjustment *self, tn_op *op, const char *name) {
  tn_attrs own = items_of(tn_op_attr(op, name)), inherited = items_of(tn_op_attr(self->call, name));
  TN_VECTOR(tn_attr) items = {0};
  TN_FOR_EACH (item, own)
    TN_PUSH(items, tn_attr_is_named(*item, "llvm.alias_scope") ? renew(self, *item) : *item);
  TN_FOR_EACH (item, inherited)
    TN_PUSH(items, *item);
  if (items.count)
    tn_set_attr(self->rewriter, op, name, tn_array_attr(tn_op_context(op), TN_AS(tn_attrs, items)));
  TN_RELEASE(items);
}

// The places that a loop annotation mentions must be in the caller's debug info.
static tn_attr relocated(const adjustment *self, tn_attr annotation, tn_attr subprogram) {
  tn_context *context = tn_attr_context(annotation);
  tn_attrs old = tn_attr_parameters(annotation);
  TN_VECTOR(tn_attr) parameters = {0};
  TN_FOR_EACH (parameter, old) {
    TN_PUSH(parameters, *parameter);
    if (!tn_attr_is(*parameter, TN_ATTR_FUSED_LOCATION))
      continue;
    tn_location inlined = tn_call_site_location(context, tn_location_attr_value(*parameter),
                                                tn_op_location(self->call));
    TN_LAST(parameters) =
        subprogram ? tn_location_attr(context, tn_fused_location(context, &inlined, 1, subprogram))
                   : NULL;
  }
  tn_attr made = tn_dialect_attr(context, "llvm.loop_annotation", TN_AS(tn_attrs, parameters));
  TN_RELEASE(parameters);
  return made;
}

static bool has_aliasing_attrs(const tn_op *op) {
  const char *attributes = tn_op_definition(op)->attributes;
  return attributes && strstr(attributes, "noalias_scopes");
}

static void adjust_op(adjustment *self, tn_op *op) {
  if (!tn_op_definition(op) || strcmp(tn_kind_dialect(tn_op_kind(op)), "llvm") != 0)
    return;
  if (has_aliasing_attrs(op)) {
    adjust_list(self, op, "alias_scopes");
    adjust_list(self, op, "noalias_scopes");
    adjust_list(self, op, "access_groups");
    // A tail call leaves its caller's slots alone, but may be given those of the new caller.
    if (tail_kind(op) == TAIL_CALL)
      tn_set_attr(self->rewriter, op, "TailCallKind", NULL);
  } else if (tn_op_is(op, "llvm.alloca")) {
    self->grows_stack |= tn_op_block(op) != self->entry || !tn_value_constant(tn_op_operand(op, 0));
  } else if (tn_op_is(op, "llvm.intr.experimental.noalias.scope.decl")) {
    tn_set_attr(self->rewriter, op, "scope", renew(self, tn_op_attr(op, "scope")));
  } else if (tn_attr_is_named(tn_op_attr(op, "loop_annotation"), "llvm.loop_annotation")) {
    const tn_op *caller = enclosing_function(self->call);
    tn_set_attr(
        self->rewriter, op, "loop_annotation",
        relocated(self, tn_op_attr(op, "loop_annotation"), caller ? subprogram_of(caller) : NULL));
  }
}

// Frees at each return what the body took from the stack, as the function did.
static void restore_stack(tn_rewriter *rewriter, tn_region *body) {
  tn_insert_before(rewriter, tn_block_first_op(tn_region_first_block(body)));
  tn_value *saved =
      TN_CREATE_VALUE(rewriter, "llvm.intr.stacksave",
                      .results = TN_TYPES(pointer_type(tn_rewriter_context(rewriter))));
  TN_FOR_EACH_BLOCK (block, body) {
    if (!tn_op_has(tn_block_last_op(block), TN_RETURN_LIKE))
      continue;
    tn_insert_before(rewriter, tn_block_last_op(block));
    TN_CREATE(rewriter, "llvm.intr.stackrestore", .operands = TN_VALUES(saved));
  }
}

static void adjust(tn_rewriter *rewriter, const tn_op *call, const tn_op *function,
                   tn_region *copy) {
  (void)function;
  adjustment self = {.rewriter = rewriter, .call = call, .entry = tn_region_first_block(copy)};
  TN_FOR_EACH_BLOCK (block, copy)
    TN_FOR_EACH_OP (top, block)
      for (tn_op *op = top; op; op = tn_walk_next(top, op))
        adjust_op(&self, op);
  if (self.grows_stack)
    restore_stack(rewriter, copy);
  tn_map_release(&self.renewed);
}

const tn_inline_interface inlining = {.size = sizeof(inlining),
                                      .can_move = can_move,
                                      .jump = "llvm.br",
                                      .can_inline = can_inline,
                                      .pass_argument = pass_argument,
                                      .adjust = adjust};
