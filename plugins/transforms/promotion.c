// Merges are placed on the iterated dominance frontier of a slot's writes, and are kept only if a
// read needs them. What a slot holds at a position is found by a binary search in its stretches.
#include "promotion.h"

#include <stdlib.h>

void promotion_begin(promotion *plan) {
  plan->slots.count = plan->accesses.count = plan->order.count = 0;
  plan->definitions.count = plan->merges.count = plan->handovers.count = 0;
}

void promotion_release(promotion *plan) {
  flow_release(&plan->flow);
  TN_RELEASE(plan->slots);
  TN_RELEASE(plan->accesses);
  TN_RELEASE(plan->order);
  TN_RELEASE(plan->definitions);
  TN_RELEASE(plan->merges);
  TN_RELEASE(plan->handovers);
  TN_RELEASE(plan->first_here);
  TN_RELEASE(plan->stretches);
  TN_RELEASE(plan->enclosing);
}

// ---- Finding the accesses

static bool reads(tn_access kind) { return kind == TN_ACCESS_READ || kind == TN_ACCESS_UPDATE; }
static bool writes(tn_access kind) { return kind == TN_ACCESS_WRITE || kind == TN_ACCESS_UPDATE; }

// Until the flow is laid out, the index of an op in the plan is that of its access.
static bool is_planned(const promotion *plan, const tn_op *op) {
  uint32_t index = tn_op_index(op);
  return index < plan->accesses.count && plan->accesses.items[index].op == op;
}

// A read may be nested in ops that run it at once. A write would have to become their result.
static tn_op *anchor_of(tn_op *op, tn_access kind, const tn_region *region) {
  while (tn_block_region(tn_op_block(op)) != region) {
    op = tn_op_parent(op);
    if (writes(kind) || !runs_regions_in_place(op))
      return NULL;
  }
  return op;
}

static bool add_access(promotion *plan, const tn_use *use, const planned_slot *slot) {
  tn_op *op = tn_use_op(use);
  planned_access access = {.op = op,
                           .interface = tn_op_interface(op, TN_ACCESS_INTERFACE),
                           .operand = (uint32_t)tn_use_index(use),
                           .slot = (uint32_t)plan->slots.count,
                           .seen = NONE,
                           .made = NONE};
  if (!access.interface || !access.interface->classify || is_planned(plan, op))
    return false;
  access.kind = access.interface->classify(op, access.operand, slot->type);
  if (access.kind == TN_ACCESS_OTHER)
    return false;
  if (access.kind == TN_ACCESS_READ && tn_op_results(op).count && !tn_op_has_uses(op))
    access.kind = TN_ACCESS_MARK;
  if (reads(access.kind) || writes(access.kind)) {
    access.anchor = anchor_of(op, access.kind, tn_block_region(tn_op_block(slot->op)));
    if (!access.anchor)
      return false;
  }
  tn_op_set_index(op, (uint32_t)plan->accesses.count);
  TN_PUSH(plan->accesses, access);
  return true;
}

static bool add_accesses(promotion *plan, const tn_op *source, const planned_slot *slot) {
  TN_FOR_EACH_USE (use, tn_value_first_use(tn_op_result(source, 0)))
    if (!add_access(plan, use, slot))
      return false;
  return true;
}

bool promotion_add_slot(promotion *plan, tn_op *op) {
  const tn_slot_interface *interface = tn_op_interface(op, TN_SLOT_INTERFACE);
  planned_slot slot = {.op = op,
                       .type = interface->content_type ? interface->content_type(op) : NULL,
                       .first_access = (uint32_t)plan->accesses.count,
                       .first_describer = NONE,
                       .first_in_order = NONE};
  bool is_allowed = slot.type && add_accesses(plan, op, &slot);
  for (size_t i = slot.first_access; is_allowed && i < plan->accesses.count; i++)
    if (plan->accesses.items[i].kind == TN_ACCESS_FORWARD)
      is_allowed = add_accesses(plan, plan->accesses.items[i].op, &slot);
  slot.end_access = (uint32_t)plan->accesses.count;
  if (is_allowed)
    TN_PUSH(plan->slots, slot);
  else
    plan->accesses.count = slot.first_access;
  return is_allowed;
}

static void prepend(uint32_t *list, uint32_t *link, uint32_t item) {
  *link = *list;
  *list = item;
}

// Fills in `order` and the slots' lists, by a bucket sort.
static void order_accesses(promotion *plan) {
  RESET_TO_NONE(plan->first_here, plan->flow.position_count);
  for (uint32_t i = 0; i < plan->accesses.count; i++) {
    planned_access *access = &plan->accesses.items[i];
    if (access->anchor)
      prepend(&plan->first_here.items[tn_op_index(access->anchor)], &access->next_here, i);
    else if (access->kind == TN_ACCESS_DESCRIBE)
      prepend(&plan->slots.items[access->slot].first_describer, &access->next_in_slot, i);
  }
  TN_FOR_EACH (first, plan->first_here)
    for (uint32_t i = *first; i != NONE; i = plan->accesses.items[i].next_here)
      TN_PUSH(plan->order, i);
  for (size_t i = plan->order.count; i-- > 0;) {
    planned_access *access = &plan->accesses.items[plan->order.items[i]];
    prepend(&plan->slots.items[access->slot].first_in_order, &access->next_in_slot,
            plan->order.items[i]);
  }
}

// ---- Placing the definitions

#define FOR_EACH_IN_ORDER(access, plan, slot)                                                      \
  for (planned_access *access = access_at(plan, (slot)->first_in_order); access;                   \
       access = access_at(plan, access->next_in_slot))

static planned_access *access_at(const promotion *plan, uint32_t index) {
  return index == NONE ? NULL : &plan->accesses.items[index];
}

static const flow_block *block_of(const promotion *plan, const tn_op *op) {
  return &plan->flow.blocks.items[tn_block_index(tn_op_block(op))];
}

static bool is_reachable(const promotion *plan, const tn_op *op) {
  return tn_op_index(op) < plan->flow.reachable_end;
}

static int compare_indices(const void *a, const void *b) {
  return compare_numbers(*(const uint32_t *)a, *(const uint32_t *)b);
}

// Leaves the blocks where definitions may meet in `flow.merges`, by position. There is no need for
// any if each read follows a write in its own block.
static void find_merges(promotion *plan, const planned_slot *slot) {
  region_flow *flow = &plan->flow;
  const tn_block *written = NULL;
  bool crosses_blocks = false;
  flow_begin_search(flow);
  FOR_EACH_IN_ORDER (access, plan, slot) {
    const tn_block *block = tn_op_block(access->anchor);
    crosses_blocks |= reads(access->kind) && block != written;
    if (writes(access->kind) && is_reachable(plan, access->anchor)) {
      flow_add_definition(flow, tn_block_index(block));
      written = block;
    }
  }
  if (crosses_blocks)
    flow_find_merges(flow);
  if (flow->merges.count > 1)
    qsort(flow->merges.items, flow->merges.count, sizeof(uint32_t), compare_indices);
}

// Ends the definitions that do not dominate `position`, and returns the last one that does.
static uint32_t advance_to(promotion *plan, uint32_t position) {
  while (TN_LAST(plan->enclosing).position <= position) {
    uint32_t end = TN_POP(plan->enclosing).position;
    TN_PUSH(plan->stretches, (stretch){end, TN_LAST(plan->enclosing).definition});
  }
  return TN_LAST(plan->enclosing).definition;
}

static uint32_t define(promotion *plan, definition added, uint32_t start, uint32_t end) {
  uint32_t index = (uint32_t)plan->definitions.count;
  TN_PUSH(plan->definitions, added);
  TN_PUSH(plan->stretches, (stretch){start, index});
  TN_PUSH(plan->enclosing, (stretch){end, index});
  return index;
}

// Defines the merges from `*next` on that come before `position`, and goes there.
static uint32_t merge_up_to(promotion *plan, uint32_t slot, size_t *next, uint32_t position) {
  for (; *next < plan->flow.merges.count; ++*next) {
    const flow_block *block = &plan->flow.blocks.items[plan->flow.merges.items[*next]];
    if (block->start > position)
      break;
    advance_to(plan, block->start);
    define(plan, (definition){.merge = block->block, .slot = slot}, block->start, block->end);
  }
  return advance_to(plan, position);
}

static void need(promotion *plan, uint32_t index) {
  definition *needed = &plan->definitions.items[index];
  if (needed->merge && !needed->is_needed) {
    needed->is_needed = true;
    TN_PUSH(plan->merges, index);
  }
}

// The slot's op defines it anew each time it runs, which hides the merges that dominate the op.
static void place_definitions(promotion *plan, uint32_t index) {
  planned_slot *slot = &plan->slots.items[index];
  size_t next = 0;
  while (next < plan->flow.merges.count &&
         plan->flow.merges.items[next] <= tn_block_index(tn_op_block(slot->op)))
    next++;
  plan->stretches.count = plan->enclosing.count = 0;
  slot->initial = define(plan, (definition){.slot = index}, 0, NONE);
  FOR_EACH_IN_ORDER (access, plan, slot) {
    uint32_t position = tn_op_index(access->anchor);
    uint32_t current = merge_up_to(plan, index, &next, position);
    if (reads(access->kind))
      need(plan, access->seen = current);
    if (writes(access->kind) && is_reachable(plan, access->anchor))
      access->made =
          define(plan, (definition){.slot = index}, position, block_of(plan, access->anchor)->end);
  }
  merge_up_to(plan, index, &next, plan->flow.position_count);
}

// ---- Feeding the merges

static uint32_t definition_at(const promotion *plan, uint32_t position) {
  size_t low = 0, high = plan->stretches.count;
  while (high - low > 1) {
    size_t middle = (low + high) / 2;
    *(plan->stretches.items[middle].position <= position ? &low : &high) = middle;
  }
  return plan->stretches.items[low].definition;
}

static bool feed_merge(promotion *plan, const tn_block *block) {
  TN_FOR_EACH_USE (use, tn_block_first_use(block)) {
    const tn_op *branch = tn_use_op(use);
    size_t successor = tn_use_index(use);
    tn_values passed;
    if (!tn_op_successor_operands(branch, successor, &passed))
      return false;
    uint32_t incoming = definition_at(plan, tn_op_index(branch));
    need(plan, incoming);
    TN_PUSH(plan->handovers,
            (handover){block_of(plan, branch)->first_edge + (uint32_t)successor, incoming, NONE});
  }
  return true;
}

static bool plan_slot(promotion *plan, uint32_t index) {
  size_t merge_count = plan->merges.count, handover_count = plan->handovers.count;
  find_merges(plan, &plan->slots.items[index]);
  place_definitions(plan, index);
  for (size_t i = merge_count; i < plan->merges.count; i++) {
    if (!feed_merge(plan, plan->definitions.items[plan->merges.items[i]].merge)) {
      plan->merges.count = merge_count;
      plan->handovers.count = handover_count;
      return false;
    }
  }
  return true;
}

void promotion_complete(promotion *plan, tn_region *region) {
  flow_build(&plan->flow, region);
  order_accesses(plan);
  for (uint32_t i = 0; i < plan->slots.count; i++)
    plan->slots.items[i].is_promoted = plan_slot(plan, i);
}
