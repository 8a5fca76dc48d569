#include "ir/ir.h"

#include "ir/referrers.h"
#include "ir/symbol_table.h"

// The gap between the `order` of neighbours, which leaves room to insert without renumbering.
enum { ORDER_STRIDE = 64 };

// ---- Uses

static inline void unlink_use(tn_use *use) {
  *use->link = use->next;
  if (use->next)
    use->next->link = use->link;
}

static inline void link_use(tn_use *use, tn_op *op, tn_use **first) {
  *use = (tn_use){*first, first, op};
  if (use->next)
    use->next->link = &use->next;
  *first = use;
}

static inline void forget_dominators(const tn_block *block) {
  if (block && block->region)
    block->region->has_dominators = false;
}

void op_set_operand(tn_op *op, size_t index, tn_value *value) {
  tn_use *use = &op_operand_uses(op)[index];
  const tn_value *old = op->operands[index];
  if (old)
    unlink_use(use);
  if (!old || !value || old->type != value->type)
    op->is_well_typed = false;
  op->operands[index] = value;
  if (value)
    link_use(use, op, &value->first_use);
}

void op_set_successor(tn_op *op, size_t index, tn_block *block) {
  tn_use *use = &op_successor_uses(op)[index];
  if (op_successors(op)[index])
    unlink_use(use);
  op_successors(op)[index] = block;
  if (block)
    link_use(use, op, &block->first_use);
  forget_dominators(op->block);
}

void op_set_operands(tn_arena *arena, tn_op *op, tn_values values) {
  for (size_t i = 0; i < op->operand_count; i++)
    if (op->operands[i])
      unlink_use(&op_operand_uses(op)[i]);
  if (values.count > op->operand_capacity) {
    op->operand_capacity = (uint32_t)MAX(values.count, 2 * (size_t)op->operand_capacity);
    op->operands = arena_allocate(arena, op->operand_capacity * (sizeof(void *) + sizeof(tn_use)));
  }
  op->operand_count = (uint32_t)values.count;
  op->is_well_typed = false;
  for (size_t i = 0; i < values.count; i++) {
    op->operands[i] = values.items[i];
    if (op->operands[i])
      link_use(&op_operand_uses(op)[i], op, &op->operands[i]->first_use);
  }
}

void op_unlink_uses(tn_op *op) {
  for (size_t i = 0; i < op->operand_count; i++)
    if (op->operands[i])
      unlink_use(&op_operand_uses(op)[i]);
  for (size_t i = 0; i < op->successor_count; i++)
    if (op_successors(op)[i])
      unlink_use(&op_successor_uses(op)[i]);
}

void op_relink_uses(tn_op *op) {
  for (size_t i = 0; i < op->operand_count; i++)
    if (op->operands[i])
      link_use(&op_operand_uses(op)[i], op, &op->operands[i]->first_use);
  for (size_t i = 0; i < op->successor_count; i++)
    if (op_successors(op)[i])
      link_use(&op_successor_uses(op)[i], op, &op_successors(op)[i]->first_use);
}

void value_set_type(tn_value *value, tn_type type) {
  value->type = type;
  if (value->op)
    value->op->is_well_typed = false;
  FOR_EACH_USE (use, value)
    use->op->is_well_typed = false;
}

void value_replace_uses(tn_value *value, tn_value *replacement) {
  while (value != replacement && value->first_use) {
    tn_use *use = value->first_use;
    op_set_operand(use->op, (size_t)(use - op_operand_uses(use->op)), replacement);
  }
}

// ---- Ops

tn_op *op_allocate(tn_arena *arena, tn_kind kind, op_shape shape) {
  size_t size = sizeof(tn_op) + shape.results * (sizeof(void *) + sizeof(tn_value)) +
                shape.regions * sizeof(tn_region) +
                ((size_t)shape.successors + shape.operands) * (sizeof(void *) + sizeof(tn_use));
  tn_op *op = arena_allocate(arena, size);
  op->kind = kind;
  op->index = TN_NO_INDEX;
  op->operand_count = op->operand_capacity = shape.operands;
  op->result_count = shape.results;
  op->region_count = shape.regions;
  op->successor_count = shape.successors;
  op->operands = (tn_value **)(op_successor_uses(op) + shape.successors);
  tn_value *results = (tn_value *)(op->results + shape.results);
  for (uint32_t i = 0; i < shape.results; i++) {
    results[i] = (tn_value){.op = op, .position = i, .index = TN_NO_INDEX};
    op->results[i] = &results[i];
  }
  for (size_t i = 0; i < shape.regions; i++)
    op_regions(op)[i].op = op;
  return op;
}

void op_set_attributes(tn_op *op, const node *properties, tn_attr attributes) {
  struct symbol_table *symbols = symbols_of(op->block);
  tn_attr old_name = symbols ? tn_symbol_name(op) : NULL;
  bool was_referrer = is_referrer(op);
  op->properties = properties;
  op->attributes = attributes;
  if (op->block && is_referrer(op) != was_referrer)
    forget_referrers(op->block->region);
  op->is_well_typed = false;
  if (symbols && tn_symbol_name(op) != old_name) {
    symbol_table_remove(symbols, old_name);
    symbol_table_add(symbols, op);
  }
}

void block_order_ops(tn_block *block) {
  if (block->is_ordered)
    return;
  uint32_t order = 0;
  FOR_EACH_OP (op, block)
    op->order = order += ORDER_STRIDE;
  block->is_ordered = true;
}

// Notes that the op has come into the block, or has left it.
static inline void count_op(tn_block *block, const tn_op *op, int change) {
  block->op_count += (uint32_t)change;
  if (!block->region)
    return;
  block->region->op_count += (uint32_t)change;
  if (op->region_count || is_referrer(op))
    forget_referrers(block->region);
}

void op_insert(tn_op *op, tn_block *block, tn_op *before) {
  count_op(block, op, 1);
  op->block = block;
  op->next = before;
  op->previous = before ? before->previous : block->last_op;
  *(op->previous ? &op->previous->next : &block->first_op) = op;
  *(before ? &before->previous : &block->last_op) = op;

  uint32_t low = op->previous ? op->previous->order : 0;
  op->order = before ? low + (before->order - low) / 2 : low + ORDER_STRIDE;
  if (op->order <= low)
    block->is_ordered = false;
  if (!before || op->successor_count)
    forget_dominators(block);
  struct symbol_table *symbols = symbols_of(block);
  if (UNLIKELY(symbols))
    symbol_table_add(symbols, op);
}

void op_detach(tn_op *op) {
  tn_block *block = op->block;
  if (!block)
    return;
  if (!op->next || op->successor_count)
    forget_dominators(block);
  *(op->previous ? &op->previous->next : &block->first_op) = op->next;
  *(op->next ? &op->next->previous : &block->last_op) = op->previous;
  count_op(block, op, -1);
  op->block = NULL;
  op->previous = op->next = NULL;
  struct symbol_table *symbols = symbols_of(block);
  if (UNLIKELY(symbols))
    symbol_table_remove(symbols, tn_symbol_name(op));
}

// ---- Blocks

tn_block *block_allocate(tn_arena *arena) {
  tn_block *block = ARENA_NEW(arena, tn_block);
  block->index = TN_NO_INDEX;
  block->is_ordered = true;
  return block;
}

tn_value *argument_allocate(tn_arena *arena, tn_type type, tn_location location) {
  block_argument *argument = ARENA_NEW(arena, block_argument);
  argument->value.type = type;
  argument->value.index = TN_NO_INDEX;
  argument->location = location;
  return &argument->value;
}

void block_add_argument(tn_arena *arena, tn_block *block, tn_value *argument) {
  if (block->argument_count == block->argument_capacity) {
    block->argument_capacity = MAX(2, 2 * block->argument_capacity);
    tn_value **larger = ARENA_ARRAY(arena, tn_value *, block->argument_capacity);
    copy_bytes((void *)larger, (void *)block->arguments, block->argument_count * sizeof(void *));
    block->arguments = larger;
  }
  argument->position = block->argument_count;
  block->arguments[block->argument_count++] = argument;
  ((block_argument *)argument)->block = block;
}

static void forget_caches(tn_region *region) {
  forget_referrers(region);
  region->has_dominators = false;
  atomic_store_explicit(&region->symbols, NULL, memory_order_relaxed);
}

void block_insert(tn_block *block, tn_region *region, tn_block *before) {
  region->op_count += block->op_count;
  block->region = region;
  block->next = before;
  block->previous = before ? before->previous : region->last_block;
  *(block->previous ? &block->previous->next : &region->first_block) = block;
  *(before ? &before->previous : &region->last_block) = block;
  forget_caches(region);
}

void block_detach(tn_block *block) {
  tn_region *region = block->region;
  if (!region)
    return;
  *(block->previous ? &block->previous->next : &region->first_block) = block->next;
  *(block->next ? &block->next->previous : &region->last_block) = block->previous;
  region->op_count -= block->op_count;
  block->region = NULL;
  block->previous = block->next = NULL;
  forget_caches(region);
}
