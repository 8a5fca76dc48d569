#include "splice.h"

void splicer_release(splicer *self) {
  tn_map_release(&self->tables);
  tn_map_release(&self->mapping);
  TN_RELEASE(self->values);
}

// ---- What may be inlined

static const tn_inline_interface *table_of(splicer *self, const tn_op *op) {
  tn_kind kind = tn_op_kind(op);
  void **table = tn_map_slot(&self->tables, kind);
  if (!*table && tn_kind_is_defined(kind))
    *table =
        (void *)tn_dialect_interface(tn_op_context(op), tn_kind_dialect(kind), TN_INLINE_INTERFACE);
  return *table;
}

static bool can_move(splicer *self, const tn_op *op) {
  const tn_inline_interface *table = table_of(self, op);
  return table && !tn_op_has(op, TN_SYMBOL) && (!table->can_move || table->can_move(op));
}

static void summarize_region(splicer *self, body_summary *body, const tn_region *region,
                             uint32_t nesting) {
  if (nesting > body->nesting)
    body->nesting = nesting;
  TN_FOR_EACH_BLOCK (block, region) {
    TN_FOR_EACH_OP (op, block) {
      body->op_count++;
      body->can_move = body->can_move && can_move(self, op);
      for (size_t i = 0, count = tn_op_region_count(op); i < count; i++)
        summarize_region(self, body, tn_op_region(op, i), nesting + 1);
    }
  }
}

static tn_op *return_of(const tn_block *block) {
  tn_op *last = tn_block_last_op(block);
  return last && tn_op_has(last, TN_RETURN_LIKE) ? last : NULL;
}

body_summary summarize_body(splicer *self, const tn_op *function) {
  const tn_region *region = tn_op_region(function, 0);
  body_summary body = {.can_move = !is_replaceable(function) && tn_region_has_dominance(region) &&
                                   !tn_op_has(function, TN_NO_TERMINATOR)};
  summarize_region(self, &body, region, 0);
  TN_FOR_EACH_BLOCK (block, region) {
    const tn_op *exit = return_of(block);
    if (exit && body.some_return)
      body.can_move &= have_same_types(tn_op_operands(exit), tn_op_operands(body.some_return));
    else if (exit)
      body.some_return = exit;
  }
  return body;
}

// Whether the body is one block that returns, so that it needs no branches.
static bool is_straight(const tn_op *function) {
  const tn_block *entry = function_entry(function);
  return !tn_block_next(entry) && return_of(entry);
}

bool can_splice(splicer *self, const tn_op *call, const tn_op *function, const body_summary *body) {
  const tn_inline_interface *table = table_of(self, call);
  if (!body->can_move || !table || !table_of(self, tn_op_parent(call)) ||
      tn_op_has(call, TN_TERMINATOR) || tn_op_region_count(call))
    return false;
  if (body->some_return && !have_same_types(tn_op_operands(body->some_return), tn_op_results(call)))
    return false;
  const tn_region *region = tn_block_region(tn_op_block(call));
  if (!tn_region_has_dominance(region) ||
      (!is_straight(function) && !(table->jump && tn_region_allows_branches(region))))
    return false;
  return !table->can_inline || table->can_inline(call, function);
}

// ---- Locations

typedef struct relocation {
  tn_rewriter *rewriter;
  tn_location call;
  bool adds_frame;
} relocation;

static tn_location relocated(const relocation *to, tn_location location) {
  return to->adds_frame
             ? tn_call_site_location(tn_rewriter_context(to->rewriter), location, to->call)
             : to->call;
}

static void relocate_region(const relocation *to, const tn_region *region) {
  TN_FOR_EACH_BLOCK (block, region) {
    tn_values arguments = tn_block_arguments(block);
    TN_FOR_EACH (argument, arguments)
      tn_set_argument_location(to->rewriter, *argument,
                               relocated(to, tn_value_location(*argument)));
    TN_FOR_EACH_OP (op, block) {
      tn_set_location(to->rewriter, op, relocated(to, tn_op_location(op)));
      for (size_t i = 0, count = tn_op_region_count(op); i < count; i++)
        relocate_region(to, tn_op_region(op, i));
    }
  }
}

// ---- Slots

// A loop may free its slots after each iteration, but no longer does once it has become branches.
static bool is_sequential_loop(const tn_op *op) {
  return tn_op_interface(op, TN_LOOP_INTERFACE) && tn_op_interface(op, TN_REGION_BRANCH_INTERFACE);
}

// The block that runs once for each time that the stack memory around the call is freed. For a slot
// that may become values it is as near as can be, since `mem2reg` needs it where it is written.
static tn_block *home_of_slots(const tn_op *call, bool stay_in_memory) {
  const tn_op *outermost = call;
  for (const tn_op *op = tn_op_parent(call); runs_regions_in_place(op); op = tn_op_parent(op)) {
    if (tn_op_has(op, TN_ALLOCATION_SCOPE) && !(stay_in_memory && is_sequential_loop(op)))
      break;
    if (tn_op_interface(op, TN_LOOP_INTERFACE) || tn_block_previous(tn_op_block(op)))
      outermost = op;
  }
  return tn_region_first_block(tn_block_region(tn_op_block(outermost)));
}

static bool stays_in_memory(const tn_op *slot) {
  const tn_slot_interface *table = tn_op_interface(slot, TN_SLOT_INTERFACE);
  return !(table->content_type && table->content_type(slot)) &&
         !(table->part_count && table->part_count(slot));
}

static bool is_fixed_slot(const tn_op *op) {
  if (!tn_op_interface(op, TN_SLOT_INTERFACE))
    return false;
  tn_values operands = tn_op_operands(op);
  TN_FOR_EACH (operand, operands)
    if (!tn_value_constant(*operand))
      return false;
  return true;
}

// Otherwise a call in a loop would turn into a stack that grows with each iteration.
static void hoist_slots(tn_rewriter *rewriter, const tn_op *call, const tn_block *entry) {
  const tn_block *current = NULL;
  TN_FOR_EACH_OP (op, entry) {
    if (!is_fixed_slot(op))
      continue;
    tn_block *home = home_of_slots(call, stays_in_memory(op));
    if (home != current)
      tn_insert_at_start(rewriter, home);
    current = home;
    for (size_t i = 0; i < tn_op_operands(op).count; i++) {
      tn_op *size = tn_clone(rewriter, tn_value_op(tn_op_operand(op, i)), NULL);
      tn_set_operand(rewriter, op, i, tn_op_result(size, 0));
    }
    tn_move(rewriter, op);
  }
}

// ---- Splicing

tn_op *copy_function(splicer *self, const tn_op *function) {
  tn_set_insertion(self->rewriter, (tn_insertion){0});
  tn_map_clear(&self->mapping);
  return tn_clone(self->rewriter, function, &self->mapping);
}

// Leaves what the body gets in `values`.
static void pass_arguments(splicer *self, const tn_inline_interface *table, tn_op *call,
                           const tn_op *function) {
  tn_values passed = call_arguments(call);
  self->values.count = 0;
  for (size_t i = 0; i < passed.count; i++) {
    tn_insert_before(self->rewriter, call);
    TN_PUSH(self->values, table->pass_argument ? table->pass_argument(self->rewriter, call,
                                                                      function, i, passed.items[i])
                                               : passed.items[i]);
  }
}

static void splice_straight(splicer *self, tn_op *call, tn_block *entry) {
  tn_op *exit = return_of(entry);
  tn_insert_before(self->rewriter, call);
  tn_inline_block(self->rewriter, entry, TN_AS(tn_values, self->values));
  tn_replace(self->rewriter, call, tn_op_operands(exit));
  tn_erase(self->rewriter, exit);
}

// The ops after the call become a block of their own, to which each return jumps.
static void splice_blocks(splicer *self, const char *jump, tn_op *call, tn_region *body) {
  tn_rewriter *rewriter = self->rewriter;
  tn_block *before = tn_op_block(call), *entry = tn_region_first_block(body);
  tn_block *after = tn_split_block(rewriter, call);
  tn_values results = tn_op_results(call);
  TN_FOR_EACH (result, results)
    tn_add_argument(rewriter, after, tn_value_type(*result), tn_op_location(call));
  tn_replace(rewriter, call, tn_block_arguments(after));
  TN_FOR_EACH_BLOCK (block, body) {
    tn_op *exit = return_of(block);
    if (exit) {
      tn_insert_before(rewriter, exit);
      TN_CREATE(rewriter, jump, .operands = tn_op_operands(exit), .successors = TN_BLOCKS(after));
      tn_erase(rewriter, exit);
    }
  }
  tn_insert_at_end(rewriter, before);
  tn_inline_block(rewriter, entry, TN_AS(tn_values, self->values));
  tn_move_blocks(rewriter, body, tn_block_region(after), after);
}

void splice(splicer *self, tn_op *call, const tn_op *function, tn_op *donor, bool adds_frame) {
  const tn_inline_interface *table = table_of(self, call);
  tn_region *body = tn_op_region(donor, 0);
  if (tn_op_location(call))
    relocate_region(&(relocation){self->rewriter, tn_op_location(call), adds_frame}, body);
  pass_arguments(self, table, call, function);
  if (table->adjust)
    table->adjust(self->rewriter, call, function, body);
  hoist_slots(self->rewriter, call, tn_region_first_block(body));
  if (is_straight(donor))
    splice_straight(self, call, tn_region_first_block(body));
  else
    splice_blocks(self, table->jump, call, body);
  tn_erase(self->rewriter, donor);
}
