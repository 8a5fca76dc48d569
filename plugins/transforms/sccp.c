// Replaces the values that propagation.h finds to be constant. Like mlir-opt's pass, it leaves
// branches and unreachable code to `canonicalize`.
#include "propagation.h"

// The constants at the start of an isolated region, which all ops in it can use.
typedef struct constant_pool {
  tn_block *entry;
  tn_map values; // by attribute
  bool is_filled;
} constant_pool;

typedef struct replacer {
  tn_rewriter *rewriter;
  const propagation *found;
  uint64_t replaced_count;
} replacer;

static void fill_pool(constant_pool *pool) {
  for (const tn_op *op = tn_block_first_op(pool->entry);
       op && tn_op_has(op, TN_CONSTANT) && tn_op_results(op).count == 1; op = tn_op_next(op)) {
    tn_attr constant = tn_value_constant(tn_op_result(op, 0));
    if (constant)
      tn_map_put(&pool->values, constant, tn_op_result(op, 0));
  }
  pool->is_filled = true;
}

// NULL if the dialect cannot make it.
static tn_value *constant_for(const replacer *self, constant_pool *pool, const tn_value *value,
                              fact known) {
  if (!pool->is_filled)
    fill_pool(pool);
  void **pooled = tn_map_slot(&pool->values, known.constant);
  if (!*pooled || tn_value_type(*pooled) != tn_value_type(value)) {
    tn_set_insertion(self->rewriter, (tn_insertion){pool->entry, tn_block_first_op(pool->entry),
                                                    tn_value_location(value)});
    *pooled =
        tn_create_constant(self->rewriter, known.origin, known.constant, tn_value_type(value));
  }
  return *pooled;
}

// A call that cannot leave its function, such as a forced tail call, may need its result returned.
static bool is_tied_to_frame(const tn_op *op) {
  if (!op || !tn_op_interface(op, TN_CALL_INTERFACE))
    return false;
  const tn_inline_interface *table =
      tn_dialect_interface(tn_op_context(op), tn_kind_dialect(tn_op_kind(op)), TN_INLINE_INTERFACE);
  return table && table->can_move && !table->can_move(op);
}

// True if all of the values were constants.
static bool replace_values(replacer *self, constant_pool *pool, tn_values values) {
  bool are_constant = values.count;
  TN_FOR_EACH (value, values) {
    fact known = self->found->facts.items[tn_value_index(*value)];
    if (known.constant && is_tied_to_frame(tn_value_op(*value)))
      return false;
    are_constant &= known.constant != NULL;
    tn_value *constant = known.constant && tn_value_first_use(*value)
                             ? constant_for(self, pool, *value, known)
                             : NULL;
    if (constant) {
      tn_replace_uses(self->rewriter, *value, constant);
      self->replaced_count++;
    }
  }
  return are_constant;
}

static void replace_in_regions(replacer *self, constant_pool *outer, const tn_op *op);

static void replace_in_block(replacer *self, constant_pool *pool, const tn_block *block) {
  tn_op *first = tn_block_first_op(block); // the constants that are made go in front of it
  replace_values(self, pool, tn_block_arguments(block));
  for (tn_op *op = first, *next; op; op = next) {
    next = tn_op_next(op);
    if (tn_op_has(op, TN_CONSTANT))
      continue;
    if (replace_values(self, pool, tn_op_results(op)) && tn_op_is_dead(op))
      tn_erase(self->rewriter, op);
    else
      replace_in_regions(self, pool, op);
  }
}

static void replace_in_regions(replacer *self, constant_pool *outer, const tn_op *op) {
  for (size_t i = 0, count = tn_op_region_count(op); i < count; i++) {
    const tn_region *region = tn_op_region(op, i);
    constant_pool own = {.entry = tn_region_first_block(region)};
    constant_pool *pool = !outer || may_be_isolated(op) ? &own : outer;
    TN_FOR_EACH_BLOCK (block, region)
      replace_in_block(self, pool, block);
    if (own.is_filled)
      tn_map_release(&own.values);
  }
}

static bool run(tn_pass *pass, tn_op *root) {
  propagation *found = tn_pass_state(pass);
  propagate_constants(found, root);
  replacer self = {tn_pass_rewriter(pass), found, 0};
  if (found->discovery_count)
    replace_in_regions(&self, NULL, root);
  tn_pass_count(pass, "num-replaced", self.replaced_count);
  return true;
}

static void release(void *state) { propagation_release(state); }

const tn_pass_def sccp_pass = {
    TN_PASS_SIZES,
    .name = "sccp",
    .title = "SCCP",
    .summary = "Propagate constants through branches, regions and calls",
    .run = run,
    .statistics = (const tn_statistic_def[]){{"num-replaced", "Values replaced by constants"}, {0}},
    .state_size = sizeof(propagation),
    .release = release,
};
