// The alias-analysis group, and its two bundled implementations. Neither needs to keep anything.
#include "transforms.h"

// Views are followed this far, which bounds a query and ends it in a cycle of views.
enum { MOST_VIEWS = 32 };

static bool conservative_may_alias(void *result, const tn_value *a, const tn_value *b) {
  (void)result, (void)a, (void)b;
  return true;
}

static const tn_value *origin_of(const tn_value *address) {
  for (int i = 0; i < MOST_VIEWS; i++) {
    const tn_op *op = tn_value_op(address);
    const tn_view_interface *view = op ? tn_op_interface(op, TN_VIEW_INTERFACE) : NULL;
    if (!view)
      break;
    address = tn_op_operand(op, view->source);
  }
  return address;
}

static bool does_not_allocate(tn_effects effects, tn_value *target, void *address) {
  return !(effects & TN_ALLOCATES) || target != address;
}

static bool is_allocation(const tn_value *address) {
  const tn_op *op = tn_value_op(address);
  return op && !tn_op_visit_effects(op, does_not_allocate, (void *)address);
}

// What a function is passed existed before anything that the function allocates.
static bool is_function_argument(const tn_value *address) {
  const tn_block *block = tn_value_block(address);
  return !tn_value_op(address) && !tn_block_previous(block) &&
         tn_op_has(tn_block_parent(block), TN_FUNCTION | TN_ISOLATED);
}

static bool basic_may_alias(void *result, const tn_value *a, const tn_value *b) {
  (void)result;
  a = origin_of(a);
  b = origin_of(b);
  if (a == b)
    return true;
  if (is_allocation(a))
    return !is_allocation(b) && !is_function_argument(b);
  return !is_function_argument(a) || !is_allocation(b);
}

static const tn_analysis_group_def group = {
    .size = sizeof(group),
    .name = TN_ALIAS_GROUP,
    .summary = "Whether two addresses can name the same memory",
    .default_analysis = "basic-alias",
};

static const tn_analysis_def conservative = {
    .size = sizeof(conservative),
    .name = "conservative-alias",
    .summary = "Any two addresses may alias",
    .group = TN_ALIAS_GROUP,
    .table = &(const tn_alias_analysis){sizeof(tn_alias_analysis), conservative_may_alias},
};

static const tn_analysis_def basic = {
    .size = sizeof(basic),
    .name = "basic-alias",
    .summary = "An allocation aliases neither another one nor an argument of its function",
    .group = TN_ALIAS_GROUP,
    .table = &(const tn_alias_analysis){sizeof(tn_alias_analysis), basic_may_alias},
};

bool register_alias_analyses(tn_plugin *plugin) {
  return tn_register_analysis_group(plugin, &group) &&
         tn_register_analysis(plugin, &conservative) && tn_register_analysis(plugin, &basic);
}
