// Turns stack slots into values. All slots of a region are planned first (promotion.h), and then
// rewritten together in the order of dominance, so that each use and each branch is edited once.
#include "promotion.h"

// Promoting a slot can free another, whose address it held or to which it was copied.
enum { MOST_ROUNDS = 32 };

typedef struct mem2reg_state {
  tn_rewriter *rewriter;
  bool erases_unreachable_blocks;
  promotion plan;
  TN_VECTOR(tn_op *) holders;    // ops whose regions have yet to be visited
  TN_VECTOR(tn_op *) candidates; // the slots of the current region
  TN_VECTOR(uint32_t) first_on_edge;
  TN_VECTOR(tn_value *) operands;
  TN_VECTOR(tn_values) operand_lists;
  TN_VECTOR(tn_block *) blocks;
  uint64_t slot_count, argument_count;
} mem2reg_state;

// Only an initial definition is asked for before it has a value.
static tn_value *value_of(mem2reg_state *state, uint32_t index) {
  definition *wanted = &state->plan.definitions.items[index];
  if (!wanted->value) {
    tn_op *slot = state->plan.slots.items[wanted->slot].op;
    const tn_slot_interface *interface = tn_op_interface(slot, TN_SLOT_INTERFACE);
    tn_insert_before(state->rewriter, slot);
    wanted->value = interface->create_undefined(state->rewriter, slot);
  }
  return wanted->value;
}

static tn_value *promote(mem2reg_state *state, const planned_access *access, tn_op *before,
                         tn_value *content) {
  tn_set_insertion(state->rewriter,
                   (tn_insertion){tn_op_block(before), before, tn_op_location(access->op)});
  return access->interface->promote(state->rewriter, access->op, access->operand,
                                    state->plan.slots.items[access->slot].type, content);
}

// Tells the debug info that the slot's variables have a new value.
static void describe(mem2reg_state *state, const definition *made, tn_op *before) {
  const promotion *plan = &state->plan;
  for (uint32_t i = plan->slots.items[made->slot].first_describer; i != NONE;
       i = plan->accesses.items[i].next_in_slot)
    promote(state, &plan->accesses.items[i], before, made->value);
}

static void add_arguments(mem2reg_state *state) {
  promotion *plan = &state->plan;
  TN_FOR_EACH (index, plan->merges) {
    definition *merged = &plan->definitions.items[*index];
    const planned_slot *slot = &plan->slots.items[merged->slot];
    merged->value =
        tn_add_argument(state->rewriter, merged->merge, slot->type, tn_op_location(slot->op));
    describe(state, merged, tn_block_first_op(merged->merge));
  }
  state->argument_count += plan->merges.count;
}

static void rewrite_access(mem2reg_state *state, const planned_access *access) {
  tn_op *op = access->op;
  if (access->seen != NONE || access->made != NONE) {
    tn_value *content = access->seen == NONE ? NULL : value_of(state, access->seen);
    tn_value *result = promote(state, access, op, content);
    if (access->made != NONE) {
      definition *made = &state->plan.definitions.items[access->made];
      made->value = result;
      describe(state, made, op);
    } else if (tn_op_results(op).count) {
      tn_replace_uses(state->rewriter, tn_op_result(op, 0), result);
    }
  }
  tn_erase(state->rewriter, op);
}

static void extend_branch(mem2reg_state *state, tn_op *branch, const uint32_t *first,
                          size_t count) {
  state->operands.count = 0;
  RESET(state->operand_lists, count);
  for (size_t i = 0; i < count; i++) {
    size_t start = state->operands.count;
    tn_values passed = {0};
    tn_op_successor_operands(branch, i, &passed);
    TN_FOR_EACH (value, passed)
      TN_PUSH(state->operands, *value);
    for (uint32_t at = first[i]; at != NONE; at = state->plan.handovers.items[at].next_on_edge)
      TN_PUSH(state->operands, value_of(state, state->plan.handovers.items[at].definition));
    state->operand_lists.items[i].count = state->operands.count - start;
  }
  tn_value **next = state->operands.items;
  TN_FOR_EACH (list, state->operand_lists) {
    list->items = next;
    next += list->count;
  }
  tn_set_all_successor_operands(state->rewriter, branch, state->operand_lists.items);
}

static void extend_branches(mem2reg_state *state) {
  promotion *plan = &state->plan;
  RESET_TO_NONE(state->first_on_edge, plan->flow.edge_count);
  for (size_t i = plan->handovers.count; i-- > 0;) {
    uint32_t *first = &state->first_on_edge.items[plan->handovers.items[i].edge];
    plan->handovers.items[i].next_on_edge = *first;
    *first = (uint32_t)i;
  }
  TN_FOR_EACH (source, plan->flow.blocks) {
    const uint32_t *first = &state->first_on_edge.items[source->first_edge];
    size_t count = tn_block_successors(source->block).count, unchanged = 0;
    while (unchanged < count && first[unchanged] == NONE)
      unchanged++;
    if (unchanged < count)
      extend_branch(state, tn_block_last_op(source->block), first, count);
  }
}

// An access comes after the one that forwards the address to it, so the last goes first.
static void erase_slot(mem2reg_state *state, const planned_slot *slot) {
  for (uint32_t i = slot->end_access; i-- > slot->first_access;) {
    const planned_access *access = &state->plan.accesses.items[i];
    if (access->kind == TN_ACCESS_MENTION)
      promote(state, access, access->op, NULL);
    if (!access->anchor)
      tn_erase(state->rewriter, access->op);
  }
  tn_erase(state->rewriter, slot->op);
  state->slot_count++;
}

static void carry_out(mem2reg_state *state) {
  const promotion *plan = &state->plan;
  add_arguments(state);
  TN_FOR_EACH (index, plan->order) {
    const planned_access *access = &plan->accesses.items[*index];
    if (plan->slots.items[access->slot].is_promoted)
      rewrite_access(state, access);
  }
  if (plan->handovers.count)
    extend_branches(state);
  TN_FOR_EACH (slot, plan->slots)
    if (slot->is_promoted)
      erase_slot(state, slot);
}

// Takes the candidates that can be promoted now off their list. False if there are none.
static bool promote_candidates(mem2reg_state *state, tn_region *region) {
  size_t kept = 0;
  promotion_begin(&state->plan);
  TN_FOR_EACH (slot, state->candidates)
    if (!promotion_add_slot(&state->plan, *slot))
      state->candidates.items[kept++] = *slot;
  state->candidates.count = kept;
  if (!state->plan.slots.count)
    return false;
  promotion_complete(&state->plan, region);
  carry_out(state);
  return true;
}

static void erase_unreachable_blocks(mem2reg_state *state, const tn_region *region) {
  state->blocks.count = 0;
  TN_FOR_EACH_BLOCK (block, region)
    if (!tn_block_is_reachable(block))
      TN_PUSH(state->blocks, block);
  if (state->blocks.count)
    tn_erase_blocks(state->rewriter, TN_AS(tn_blocks, state->blocks));
}

static void visit_region(mem2reg_state *state, const tn_pass *pass, tn_region *region) {
  state->candidates.count = 0;
  TN_FOR_EACH_BLOCK (block, region) {
    for (tn_op *op = tn_block_first_op(block); op; op = tn_op_next(op)) {
      if (tn_op_interface(op, TN_SLOT_INTERFACE) && tn_block_is_reachable(block))
        TN_PUSH(state->candidates, op);
      else if (tn_op_region_count(op) && !tn_pass_skips(pass, op))
        TN_PUSH(state->holders, op);
    }
  }
  if (!state->candidates.count || !tn_region_has_dominance(region))
    return;
  uint64_t slot_count = state->slot_count;
  for (int round = 0; round < MOST_ROUNDS && promote_candidates(state, region);)
    round++;
  if (state->slot_count != slot_count && state->erases_unreachable_blocks)
    erase_unreachable_blocks(state, region);
}

static bool run(tn_pass *pass, tn_op *root) {
  mem2reg_state *state = tn_pass_state(pass);
  state->rewriter = tn_pass_rewriter(pass);
  state->slot_count = state->argument_count = 0;
  TN_PUSH(state->holders, root);
  while (state->holders.count) {
    tn_op *op = TN_POP(state->holders);
    for (size_t i = 0; !tn_op_is_erased(op) && i < tn_op_region_count(op); i++)
      visit_region(state, pass, tn_op_region(op, i));
  }
  tn_pass_count(pass, "promoted slots", state->slot_count);
  tn_pass_count(pass, "new block args", state->argument_count);
  return true;
}

static bool prepare(tn_pass *pass) {
  mem2reg_state *state = tn_pass_state(pass);
  state->erases_unreachable_blocks = tn_option_bool(pass, "region-simplify");
  return true;
}

static void release(void *data) {
  mem2reg_state *state = data;
  promotion_release(&state->plan);
  TN_RELEASE(state->holders);
  TN_RELEASE(state->candidates);
  TN_RELEASE(state->first_on_edge);
  TN_RELEASE(state->operands);
  TN_RELEASE(state->operand_lists);
  TN_RELEASE(state->blocks);
}

const tn_pass_def mem2reg_pass = {
    TN_PASS_SIZES,
    .name = "mem2reg",
    .title = "Mem2Reg",
    .summary = "Turn stack slots into values",
    .run = run,
    .options =
        (const tn_option_def[]){
            {.name = "region-simplify",
             .type = TN_OPTION_BOOL,
             .default_value = "true",
             .help = "Erase the unreachable blocks of a region in which a slot was promoted"},
            {0}},
    .statistics = (const tn_statistic_def[]){{"promoted slots", "Slots turned into values"},
                                             {"new block args", "Block arguments added"},
                                             {0}},
    .flags = TN_PASS_IS_LOCAL,
    .state_size = sizeof(mem2reg_state),
    .prepare = prepare,
    .release = release,
};
