// Common subexpression elimination, in one walk of each dominator tree.
//
// The ops that dominate the current one are on a stack, and chained into hash buckets with the
// newest first, so that leaving a block pops them in constant time each. A second stack has the ops
// that may have written memory on the way here. A read is repeated if nothing on that stack since
// its first occurrence can alias it; the alias analysis is asked only then.
#include "equivalence.h"

// These bound the work for one op. Past them it is left as it is.
enum { MOST_COLLISIONS = 16, MOST_WRITES = 64, LARGEST_WRITER = 64 };
enum { FIRST_BUCKET_COUNT = 256 };

typedef struct available_op {
  tn_op *op;
  uint32_t hash;
  uint32_t older;       // in its bucket, as a position on the stack plus one; or 0
  uint32_t write_count; // when it ran
} available_op;

// The heights of the two stacks.
typedef struct scope {
  size_t available_count, write_count;
} scope;

typedef struct cse_state {
  tn_pass *pass;
  tn_rewriter *rewriter;
  tn_op *root;
  TN_VECTOR(available_op) available;
  TN_VECTOR(uint32_t) buckets;     // like `older`; their number is a power of two
  TN_VECTOR(const tn_op *) writes; // NULL stands for writes that are not known
  TN_VECTOR(scope) scopes;         // of the blocks that are being visited
  size_t hidden_count;             // of available ops that are outside of the nearest isolated op
  tn_map scratch;
  const tn_analysis *alias; // NULL if it could not be had
  bool has_asked;           // for it, which waits until it is needed
  uint64_t merged_count, erased_count;
} cse_state;

// ---- Available ops

static uint32_t *bucket_of(const cse_state *state, uint32_t hash) {
  return &state->buckets.items[hash & (state->buckets.count - 1)];
}

static void link_available(cse_state *state, size_t position) {
  available_op *entry = &state->available.items[position];
  uint32_t *bucket = bucket_of(state, entry->hash);
  entry->older = *bucket;
  *bucket = (uint32_t)position + 1;
}

static void add_available(cse_state *state, tn_op *op, uint32_t hash) {
  if (state->available.count == state->buckets.count / 2) {
    size_t bucket_count = 4 * state->buckets.count;
    RESET(state->buckets, bucket_count);
    for (size_t i = 0; i < state->available.count; i++)
      link_available(state, i);
  }
  TN_PUSH(state->available, (available_op){op, hash, 0, (uint32_t)state->writes.count});
  link_available(state, state->available.count - 1);
}

static const available_op *find_available(cse_state *state, const tn_op *op, uint32_t hash) {
  int collisions = 0;
  for (uint32_t at = *bucket_of(state, hash); at > state->hidden_count;) {
    const available_op *entry = &state->available.items[at - 1];
    if (entry->hash == hash && ops_are_equivalent(entry->op, op, &state->scratch))
      return entry;
    if (++collisions == MOST_COLLISIONS)
      break;
    at = entry->older;
  }
  return NULL;
}

static void enter_scope(cse_state *state) {
  TN_PUSH(state->scopes, (scope){state->available.count, state->writes.count});
}

static void leave_scope(cse_state *state) {
  scope left = TN_POP(state->scopes);
  while (state->available.count > left.available_count) {
    available_op entry = TN_POP(state->available);
    *bucket_of(state, entry.hash) = entry.older;
  }
  state->writes.count = left.write_count;
}

// ---- Memory

typedef struct overlap_query {
  cse_state *state;
  const tn_op *reader;
  const tn_value *written;
} overlap_query;

static bool read_is_apart(tn_effects effects, tn_value *target, void *data) {
  (void)effects;
  const overlap_query *query = data;
  cse_state *state = query->state;
  if (target && !state->has_asked) {
    state->alias = tn_get_analysis(state->pass, state->root, TN_ALIAS_GROUP);
    state->has_asked = true;
  }
  if (!target || !state->alias)
    return false;
  const tn_alias_analysis *table = state->alias->table;
  return !table->may_alias(state->alias->result, target, query->written);
}

static bool write_is_apart(tn_effects effects, tn_value *target, void *data) {
  overlap_query *query = data;
  query->written = target;
  return !(effects & (TN_WRITES | TN_FREES)) ||
         (target && tn_op_visit_effects(query->reader, read_is_apart, query));
}

// Whether `reader` finds the memory as it was when there had been `write_count` writes.
static bool reads_the_same(cse_state *state, const tn_op *reader, size_t write_count) {
  if (state->writes.count - write_count > MOST_WRITES)
    return false;
  overlap_query query = {state, reader, NULL};
  for (size_t i = state->writes.count; i > write_count; i--) {
    const tn_op *writer = state->writes.items[i - 1];
    if (!writer || !tn_op_visit_effects(writer, write_is_apart, &query))
      return false;
  }
  return true;
}

// What an op may do, and how many ops that is the sum of.
typedef struct effect_sum {
  tn_effects effects;
  uint32_t op_count; // up to LARGEST_WRITER
} effect_sum;

enum { EFFECT_BITS = 8 };

// Sums up a whole nest at once, and keeps the sum of each op with regions as its index.
static effect_sum sum_effects(tn_op *op) {
  effect_sum sum = {tn_op_own_effects(op), 1};
  if (!tn_op_has(op, TN_RECURSIVE_EFFECTS))
    return sum;
  for (size_t i = 0; i < tn_op_region_count(op); i++)
    TN_FOR_EACH_BLOCK (block, tn_op_region(op, i))
      TN_FOR_EACH_OP (inner, block) {
        effect_sum part = sum_effects(inner);
        sum.effects |= part.effects;
        sum.op_count += part.op_count;
      }
  if (sum.op_count > LARGEST_WRITER)
    sum.op_count = LARGEST_WRITER;
  tn_op_set_index(op, sum.op_count << EFFECT_BITS | sum.effects);
  return sum;
}

static effect_sum effects_of_holder(const cse_state *state, tn_op *op) {
  const tn_op *parent = tn_op_parent(op);
  if (parent == state->root || !tn_op_has(parent, TN_RECURSIVE_EFFECTS) ||
      !tn_op_has(op, TN_RECURSIVE_EFFECTS))
    return sum_effects(op);
  uint32_t kept = tn_op_index(op);
  return (effect_sum){kept & ((1U << EFFECT_BITS) - 1), kept >> EFFECT_BITS};
}

// ---- The walk

static void visit_region(cse_state *state, tn_region *region);

static void visit_regions(cse_state *state, tn_op *op, size_t count) {
  size_t hidden_count = state->hidden_count;
  enter_scope(state);
  if (may_be_isolated(op))
    state->hidden_count = state->available.count;
  // Otherwise the op's own entry in `writes` covers all that can happen until a region runs.
  if (!tn_op_has(op, TN_RECURSIVE_EFFECTS) || !runs_regions_in_place(op))
    TN_PUSH(state->writes, NULL);
  for (size_t i = 0; i < count; i++)
    visit_region(state, tn_op_region(op, i));
  leave_scope(state);
  state->hidden_count = hidden_count;
}

static void merge_or_add(cse_state *state, tn_op *op, bool reads) {
  uint32_t hash = hash_op(op);
  const available_op *same = find_available(state, op, hash);
  if (!same || (reads && !reads_the_same(state, op, same->write_count))) {
    add_available(state, op, hash);
    return;
  }
  if (!tn_op_location(same->op) && tn_op_location(op))
    tn_set_location(state->rewriter, same->op, tn_op_location(op));
  tn_replace(state->rewriter, op, tn_op_results(same->op));
  state->merged_count++;
}

static void visit_op(cse_state *state, tn_op *op) {
  size_t region_count = tn_op_region_count(op);
  if (region_count && tn_pass_skips(state->pass, op)) {
    TN_PUSH(state->writes, NULL);
    return;
  }
  bool has_uses = tn_op_has_uses(op);
  effect_sum sum =
      region_count ? effects_of_holder(state, op) : (effect_sum){tn_op_own_effects(op), 1};
  tn_effects effects = sum.effects;
  bool writes = effects & (TN_WRITES | TN_FREES);
  if (!has_uses && !(writes && region_count) && tn_op_is_removable(op)) {
    tn_erase(state->rewriter, op);
    state->erased_count++;
    return;
  }
  if (writes)
    TN_PUSH(state->writes, sum.op_count < LARGEST_WRITER ? op : NULL);
  if (region_count)
    visit_regions(state, op, region_count);
  if (has_uses && !(effects & ~(tn_effects)TN_READS) && !tn_op_has(op, TN_TERMINATOR))
    merge_or_add(state, op, effects != 0);
}

static void visit_block(cse_state *state, tn_block *block) {
  enter_scope(state);
  // A block with one predecessor follows its dominator at once. Any other path is not looked at.
  const tn_use *branch = tn_block_first_use(block);
  if (branch && tn_use_next(branch))
    TN_PUSH(state->writes, NULL);
  TN_FOR_EACH_OP (op, block)
    visit_op(state, op);
}

// Leaves `block`, and the dominators of which it is the last child. Returns the next block.
static tn_block *leave_block(cse_state *state, tn_block *block) {
  for (; block; block = tn_block_dominator(block)) {
    leave_scope(state);
    tn_block *sibling = tn_block_next_dominated(block);
    if (sibling)
      return sibling;
  }
  return NULL;
}

static void visit_region(cse_state *state, tn_region *region) {
  tn_block *block = tn_region_first_block(region);
  if (block && !tn_block_next(block)) {
    visit_block(state, block);
    leave_scope(state);
    return;
  }
  if (!tn_region_has_dominance(region))
    return;
  while (block) {
    visit_block(state, block);
    tn_block *child = tn_block_first_dominated(block);
    block = child ? child : leave_block(state, block);
  }
}

static bool run(tn_pass *pass, tn_op *root) {
  cse_state *state = tn_pass_state(pass);
  state->pass = pass;
  state->rewriter = tn_pass_rewriter(pass);
  state->root = root;
  state->has_asked = false;
  state->merged_count = state->erased_count = 0;
  RESET(state->buckets, FIRST_BUCKET_COUNT);
  visit_regions(state, root, tn_op_region_count(root));
  tn_pass_count(pass, "num-cse'd", state->merged_count);
  tn_pass_count(pass, "num-dce'd", state->erased_count);
  return true;
}

static void release(void *data) {
  cse_state *state = data;
  TN_RELEASE(state->available);
  TN_RELEASE(state->buckets);
  TN_RELEASE(state->writes);
  TN_RELEASE(state->scopes);
  tn_map_release(&state->scratch);
}

const tn_pass_def cse_pass = {
    TN_PASS_SIZES,
    .name = "cse",
    .title = "CSE",
    .summary = "Merge repeated computations and loads, and erase unused ops",
    .run = run,
    .statistics = (const tn_statistic_def[]){{"num-cse'd", "Ops merged into an earlier one"},
                                             {"num-dce'd", "Unused ops erased"},
                                             {0}},
    .flags = TN_PASS_IS_LOCAL,
    .state_size = sizeof(cse_state),
    .release = release,
};
