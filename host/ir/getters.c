// The getters of tenon/ir.h.
#include "ir/expect.h"
#include "ir/schema.h"

const char *tn_kind_name(tn_kind kind) { return kind->name.data; }
const char *tn_kind_dialect(tn_kind kind) { return kind->dialect->name; }
bool tn_kind_is_defined(tn_kind kind) { return kind->schema; }

// ---- Operations

tn_context *tn_op_context(const tn_op *op) { return op->kind->context; }
tn_kind tn_op_kind(const tn_op *op) { return op->kind; }
const char *tn_op_name(const tn_op *op) { return op->kind->name.data; }
bool tn_op_is(const tn_op *op, const char *name) {
  return op && strcmp(op->kind->name.data, name) == 0;
}
tn_location tn_op_location(const tn_op *op) { return op->location; }
bool tn_op_is_erased(const tn_op *op) { return op->is_erased; }

static size_t checked(const tn_op *op, const char *noun, size_t index, size_t count) {
  if (UNLIKELY(index >= count))
    misuse("'%s' was asked for its %s #%zu, but has %zu", op->kind->name.data, noun, index, count);
  return index;
}

tn_values tn_op_operands(const tn_op *op) { return (tn_values){op->operands, op->operand_count}; }
tn_values tn_op_results(const tn_op *op) { return (tn_values){op->results, op->result_count}; }
tn_blocks tn_op_successors(const tn_op *op) {
  return (tn_blocks){op_successors(op), op->successor_count};
}
tn_value *tn_op_operand(const tn_op *op, size_t index) {
  return op->operands[checked(op, "operand", index, op->operand_count)];
}
tn_value *tn_op_result(const tn_op *op, size_t index) {
  return op->results[checked(op, "result", index, op->result_count)];
}
tn_type tn_op_operand_type(const tn_op *op, size_t index) { return tn_op_operand(op, index)->type; }
tn_type tn_op_result_type(const tn_op *op, size_t index) { return tn_op_result(op, index)->type; }
tn_block *tn_op_successor(const tn_op *op, size_t index) {
  return op_successors(op)[checked(op, "successor", index, op->successor_count)];
}
size_t tn_op_region_count(const tn_op *op) { return op->region_count; }
tn_region *tn_op_region(const tn_op *op, size_t index) {
  return &op_regions(op)[checked(op, "region", index, op->region_count)];
}
tn_block *tn_op_body(const tn_op *op, size_t region) {
  return tn_op_region(op, region)->first_block;
}

bool tn_op_has_uses(const tn_op *op) {
  for (size_t i = 0; i < op->result_count; i++)
    if (op->results[i]->first_use)
      return true;
  return false;
}

tn_attr tn_op_property(const tn_op *op, size_t index) {
  size_t count = op->kind->schema && op->properties ? op->properties->child_count : 0;
  index = checked(op, "property", index, count);
  return node_attrs(op->properties)[index];
}
tn_attr tn_op_properties(const tn_op *op) { return node_attr(op->properties); }
tn_attr tn_op_discardable_attrs(const tn_op *op) { return op->attributes; }

tn_block *tn_op_block(const tn_op *op) { return op->block; }
tn_op *tn_op_parent(const tn_op *op) { return op_parent(op); }
tn_op *tn_op_next(const tn_op *op) {
  if (UNLIKELY(!op->next && op->is_erased))
    misuse("a loop went on from '%s', which had been erased", op->kind->name.data);
  return op_next(op);
}
tn_op *tn_op_previous(const tn_op *op) { return op->previous; }

bool tn_op_contains(const tn_op *op, const tn_op *inner) {
  while (inner && inner != op)
    inner = op_parent(inner);
  return inner;
}

bool tn_op_is_before(const tn_op *op, const tn_op *other) {
  if (UNLIKELY(op->block != other->block))
    misuse("tn_op_is_before got ops of different blocks");
  block_order_ops(op->block);
  return op->order < other->order;
}

// ---- Regions and blocks

tn_op *tn_region_parent(const tn_region *region) { return region->op; }
tn_block *tn_region_first_block(const tn_region *region) { return region->first_block; }
tn_block *tn_region_last_block(const tn_region *region) { return region->last_block; }

bool tn_region_contains(const tn_region *region, const tn_op *op) {
  for (; op && op->block; op = op_parent(op))
    if (op->block->region == region)
      return true;
  return false;
}

tn_region *tn_block_region(const tn_block *block) { return block->region; }
tn_op *tn_block_parent(const tn_block *block) { return block->region ? block->region->op : NULL; }
tn_block *tn_block_next(const tn_block *block) {
  if (UNLIKELY(!block->region))
    misuse("a loop went on from a block that had been erased");
  return block->next;
}
tn_block *tn_block_previous(const tn_block *block) { return block->previous; }
tn_op *tn_block_first_op(const tn_block *block) { return block->first_op; }
tn_op *tn_block_last_op(const tn_block *block) { return block->last_op; }
tn_values tn_block_arguments(const tn_block *block) {
  return (tn_values){block->arguments, block->argument_count};
}
tn_value *tn_block_argument(const tn_block *block, size_t index) {
  return block->arguments[EXPECT_INDEX(index, block->argument_count)];
}
tn_blocks tn_block_successors(const tn_block *block) {
  return block->last_op ? tn_op_successors(block->last_op) : (tn_blocks){0};
}
tn_use *tn_block_first_use(const tn_block *block) { return block->first_use; }

// ---- Values and uses

tn_type tn_value_type(const tn_value *value) { return value->type; }

tn_types tn_value_types(tn_values values) {
  if (!values.count)
    return (tn_types){0};
  tn_type local[16];
  tn_type *types = values.count <= TN_COUNT(local) ? local : NEW_ARRAY(tn_type, values.count);
  for (size_t i = 0; i < values.count; i++)
    types[i] = values.items[i]->type;
  tn_type kept = tn_tuple_type(tn_type_context(types[0]), (tn_types){types, values.count});
  if (types != local)
    tn_free((void *)types);
  return tn_tuple_type_members(kept);
}

tn_op *tn_value_op(const tn_value *value) { return value->op; }
tn_block *tn_value_block(const tn_value *value) { return value_block(value); }
size_t tn_value_position(const tn_value *value) { return value->position; }
tn_location tn_value_location(const tn_value *value) {
  return value->op ? value->op->location : ((const block_argument *)value)->location;
}
tn_use *tn_value_first_use(const tn_value *value) { return value->first_use; }
bool tn_value_has_one_use(const tn_value *value) {
  return value->first_use && !value->first_use->next;
}

tn_use *tn_use_next(const tn_use *use) { return use->next; }
tn_op *tn_use_op(const tn_use *use) { return use->op; }

size_t tn_use_index(const tn_use *use) {
  size_t successor = ((uintptr_t)use - (uintptr_t)op_successor_uses(use->op)) / sizeof(tn_use);
  return successor < use->op->successor_count ? successor
                                              : (size_t)(use - op_operand_uses(use->op));
}

// ---- Side tables

uint32_t tn_op_index(const tn_op *op) { return op->index; }
uint32_t tn_block_index(const tn_block *block) { return block->index; }
uint32_t tn_value_index(const tn_value *value) { return value->index; }
void tn_op_set_index(tn_op *op, uint32_t index) { op->index = index; }
void tn_block_set_index(tn_block *block, uint32_t index) { block->index = index; }
void tn_value_set_index(tn_value *value, uint32_t index) { value->index = index; }
