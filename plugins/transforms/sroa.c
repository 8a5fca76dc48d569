// Scalar replacement of aggregates: splits a slot into its parts if every user of its address can
// work on those instead. Only the parts that are used are made, and they are then tried in turn.
#include "transforms.h"

typedef struct sroa_state {
  tn_slot_parts parts; // first, so that a hook's pointer to it leads back here
  tn_rewriter *rewriter;
  tn_op *slot;      // that is being split
  tn_map addresses; // of its parts, by their index plus one
  TN_VECTOR(tn_op *) slots;
} sroa_state;

static tn_value *part_address(const tn_slot_parts *parts, size_t index) {
  sroa_state *state = (sroa_state *)parts;
  void **address = tn_map_slot(&state->addresses, number_as_pointer(index + 1));
  if (!*address) {
    const tn_slot_interface *interface = tn_op_interface(state->slot, TN_SLOT_INTERFACE);
    tn_insertion insertion = tn_get_insertion(state->rewriter);
    tn_insert_before(state->rewriter, state->slot);
    *address = interface->create_part(state->rewriter, state->slot, index);
    tn_set_insertion(state->rewriter, insertion);
    TN_PUSH(state->slots, tn_value_op(*address));
  }
  return *address;
}

static bool is_part_used(const tn_slot_parts *parts, size_t index) {
  return tn_map_get(&((const sroa_state *)parts)->addresses, number_as_pointer(index + 1));
}

// The table with which this use of the slot can be split, or NULL.
static const tn_access_interface *splitter_of(const tn_use *use, const tn_op *slot) {
  const tn_op *user = tn_use_op(use);
  const tn_access_interface *access = tn_op_interface(user, TN_ACCESS_INTERFACE);
  return access && access->can_split && access->can_split(user, tn_use_index(use), slot) ? access
                                                                                         : NULL;
}

// The number of parts that the slot can be split into now, or 0.
static size_t usable_part_count(const tn_op *slot) {
  const tn_slot_interface *interface = tn_op_interface(slot, TN_SLOT_INTERFACE);
  size_t count = interface && interface->part_count ? interface->part_count(slot) : 0;
  if (count)
    TN_FOR_EACH_USE (use, tn_value_first_use(tn_op_result(slot, 0)))
      if (!splitter_of(use, slot))
        return 0;
  return count;
}

static bool split(sroa_state *state, tn_op *slot) {
  state->slot = slot;
  tn_map_clear(&state->addresses);
  const tn_value *address = tn_op_result(slot, 0);
  // A hook may remove several uses at once, so the list is read anew each time.
  for (const tn_use *use; (use = tn_value_first_use(address));) {
    tn_op *user = tn_use_op(use);
    const tn_access_interface *access = tn_op_interface(user, TN_ACCESS_INTERFACE);
    if (access && access->split) {
      tn_insert_before(state->rewriter, user);
      access->split(state->rewriter, user, tn_use_index(use), slot, &state->parts);
    }
    if (tn_value_first_use(address) == use)
      return tn_op_error(user, "still uses a slot that it agreed to split; fix its split hook");
  }
  tn_erase(state->rewriter, slot);
  return true;
}

static bool run(tn_pass *pass, tn_op *root) {
  sroa_state *state = tn_pass_state(pass);
  state->parts = (tn_slot_parts){sizeof(tn_slot_parts), part_address, is_part_used};
  state->rewriter = tn_pass_rewriter(pass);
  state->slots.count = 0;
  for (tn_op *op = root; op; op = next_local_op(pass, root, op))
    if (op != root && tn_op_interface(op, TN_SLOT_INTERFACE))
      TN_PUSH(state->slots, op);
  for (size_t i = 0; i < state->slots.count; i++) {
    size_t part_count = usable_part_count(state->slots.items[i]);
    if (!part_count)
      continue;
    if (!split(state, state->slots.items[i]))
      return false;
    tn_pass_count(pass, "destructured slots", 1);
    tn_pass_count(pass, "slots with memory benefit", state->addresses.count < part_count);
  }
  return true;
}

static void release(void *data) {
  sroa_state *state = data;
  tn_map_release(&state->addresses);
  TN_RELEASE(state->slots);
}

const tn_pass_def sroa_pass = {
    TN_PASS_SIZES,
    .name = "sroa",
    .title = "SROA",
    .summary = "Split stack slots of aggregates into their parts",
    .run = run,
    .statistics = (const tn_statistic_def[]){{"destructured slots", "Slots split"},
                                             {"slots with memory benefit",
                                              "Split slots of which a part was unused"},
                                             {0}},
    .flags = TN_PASS_IS_LOCAL,
    .state_size = sizeof(sroa_state),
    .release = release,
};
