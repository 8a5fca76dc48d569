// The verifier. One walk checks each op before its regions (fields, traits, operands) and after
// them (its hook). The ops directly in the root are checked in parallel, and each of them stops at
// its first error. References to symbols come last, when all that they may name is known to be
// valid.
#include "ir/verify.h"

#include <tenon/dominance.h>
#include <tenon/text.h>

#include "ir/constraint.h"
#include "ir/referrers.h"
#include "ir/symbol_table.h"
#include "ir/verify_fields.h"
#include "support/words.h"

typedef struct verifier {
  op_list symbol_users;
  unsigned depth;
  tn_op **path;        // the op that is being verified at each depth
  unsigned open_depth; // from this depth on, no op of the path is isolated
  bool sees_symbols;   // the nearest symbol table is being verified too
  bool is_shallow;     // isolated ops in the root are taken to be valid inside
  bool has_failed;
} verifier;

// ---- Operands

static bool fail_operand(const tn_op *op, size_t index, const char *problem) {
  tn_op_error(op, "operand #%zu %s", index, problem);
  tn_report(op->kind->context, TN_NOTE, tn_value_location(op->operands[index]),
            "the operand is defined here");
  return false;
}

// An op that is or holds `op`, from which it is a short way up to the region.
static inline const tn_op *start_of_climb(const verifier *self, const tn_op *op,
                                          const tn_region *region) {
  bool is_on_path = region->depth < self->depth && region->depth >= self->open_depth &&
                    self->path[region->depth]->block->region == region;
  return is_on_path ? self->path[region->depth] : op;
}

static inline bool verify_operand(const verifier *self, const tn_op *op, size_t index) {
  const tn_value *value = op->operands[index];
  if (!value)
    return tn_op_error(op, "has lost its operand #%zu", index);
  const tn_block *home = value_block(value);
  if (!home || !home->region)
    return fail_operand(op, index, "is no longer in the IR");
  if (home == op->block && (!value->op || tn_op_is_before(value->op, op)))
    return true;
  const tn_op *user = start_of_climb(self, op, home->region);
  while (user->block && user->block->region != home->region) {
    user = op_parent(user);
    if (!user)
      return fail_operand(op, index, "does not dominate this use");
    if (op_has(user, TN_ISOLATED))
      return fail_operand(op, index, "is defined outside of an op that is isolated from above");
  }
  return tn_value_dominates(value, user) || (op->block && !tn_block_is_reachable(op->block)) ||
         fail_operand(op, index, "does not dominate this use");
}

static bool verify_successors(const tn_op *op) {
  if (op->next)
    return tn_op_error(op, "has successors, so it must be the last op in its block");
  for (size_t i = 0; i < op->successor_count; i++) {
    const tn_block *target = op_successors(op)[i];
    if (!target || !op->block || target->region != op->block->region)
      return tn_op_error(op, "branches to a block that is not in its region");
  }
  return true;
}

// ---- Traits

static bool shapes_can_agree(tn_type a, tn_type b) {
  tn_integers left = tn_type_shape(a), right = tn_type_shape(b);
  if (tn_type_kind_of(a) != tn_type_kind_of(b) || left.count != right.count)
    return false;
  bool is_vector = tn_type_kind_of(a) == TN_TYPE_VECTOR;
  for (size_t i = 0; i < left.count; i++) {
    if (left.items[i] != right.items[i] && left.items[i] != TN_DYNAMIC &&
        right.items[i] != TN_DYNAMIC)
      return false;
    if (is_vector && tn_vector_type_is_scalable(a, i) != tn_vector_type_is_scalable(b, i))
      return false;
  }
  return true;
}

static bool verify_elementwise(const tn_op *op) {
  tn_type shape = NULL;
  for (size_t i = 0; i < op->operand_count; i++) {
    tn_type type = op->operands[i]->type;
    if (!is_vector_or_tensor(type_node(type)))
      continue;
    if (shape && !shapes_can_agree(shape, type))
      return tn_op_error(op, "needs all its vectors or tensors to have one shape");
    shape = type;
  }
  for (size_t i = 0; i < op->result_count; i++) {
    tn_type type = op->results[i]->type;
    if (shape ? !shapes_can_agree(shape, type) : is_vector_or_tensor(type_node(type)))
      return tn_op_error(op, "needs its results to have the shape of its operands");
  }
  return true;
}

static bool verify_symbol(const tn_op *op) {
  if (!tn_symbol_name(op)) // a name that is required has been checked as a field
    return true;
  tn_attr visibility = tn_op_attr(op, "sym_visibility");
  if (visibility && tn_symbol_visibility(op) == TN_PUBLIC &&
      visibility != tn_string_attr(op->kind->context, tn_str("public")))
    return tn_op_error(op, "has the visibility %s, but it must be public, private or nested",
                       tn_attr_text(visibility));
  const tn_op *parent = op_parent(op);
  return !parent || !parent->kind->schema || op_has(parent, TN_SYMBOL_TABLE) ||
         tn_op_error(op, "is a symbol, so its parent must be a symbol table");
}

static bool verify_symbol_table(tn_op *op) {
  tn_region *region = op_regions(op);
  if (op->region_count != 1 || !region->first_block || region->first_block->next)
    return tn_op_error(op, "is a symbol table, so it needs one region with one block");
  const tn_op *duplicate = symbol_table_of(region)->duplicate;
  if (!duplicate)
    return true;
  tn_attr name = tn_symbol_name(duplicate);
  tn_op_error(duplicate, "is a redefinition of the symbol %s", tn_attr_text(name));
  tn_report(op->kind->context, TN_NOTE, tn_symbol_lookup(op, name)->location,
            "the symbol is also defined here");
  return false;
}

static bool verify_parent(const tn_op *op, const char *allowed) {
  const tn_op *parent = op_parent(op);
  return (parent && word_list_has(allowed, parent->kind->name)) ||
         tn_op_error(op, "must be directly in %s%s", strchr(allowed, ' ') ? "one of: " : "",
                     allowed);
}

static inline bool verify_traits(tn_op *op) {
  tn_traits traits = op->kind->traits;
  const char *parents = op->kind->definition->parents;
  if ((traits & TN_TERMINATOR) && op->next)
    return tn_op_error(op, "is a terminator, so it must be the last op in its block");
  return (!(traits & TN_SYMBOL) || verify_symbol(op)) &&
         (!(traits & TN_SYMBOL_TABLE) || verify_symbol_table(op)) &&
         (!parents || verify_parent(op, parents));
}

static bool verify_discardable_attrs(tn_op *op) {
  tn_named_attrs entries = tn_dictionary_attr_entries(op->attributes);
  TN_FOR_EACH (entry, entries) {
    tn_string name = tn_string_attr_value(entry->name);
    if (!memchr(name.data, '.', name.size))
      continue;
    const tn_dialect_def *owner = dialect_of_name(op->kind->context, name)->definition;
    if (owner && owner->verify_attr && !owner->verify_attr(op, *entry))
      return false;
  }
  return true;
}

// ---- Regions

static bool verify_block_end(const tn_op *op, const tn_block *block) {
  const tn_region *region = block->region;
  const tn_op *last = block->last_op;
  if (last && (op_has(last, TN_TERMINATOR) || !last->kind->schema))
    return true;
  if (region->first_block == region->last_block &&
      (op_has(op, TN_NO_TERMINATOR) || !op->kind->schema))
    return true;
  if (last)
    return tn_op_error(last, "ends its block, which needs a terminator");
  return tn_op_error(op, "has an empty block, which needs a terminator");
}

static bool verify_blocks(const tn_op *op, const tn_region *region) {
  const tn_block *entry = region->first_block;
  if (entry && entry->first_use)
    return tn_op_error(entry->first_use->op, "branches to the entry block of its region");
  if (entry && entry->next && op_has(op, TN_GRAPH_REGIONS))
    return tn_op_error(op, "may have only one block in a graph region");
  FOR_EACH_BLOCK (block, region)
    if (!verify_block_end(op, block))
      return false;
  return true;
}

// ---- The walk

// What is checked here depends on nothing but the op, unless it has regions or successors.
static inline bool verify_typing(tn_op *op) {
  if (op->is_well_typed)
    return true;
  if (!verify_fields(op) || (op_has(op, TN_ELEMENTWISE) && !verify_elementwise(op)))
    return false;
  op->is_well_typed = !op->region_count && !op->successor_count;
  return true;
}

static inline bool verify_before_regions(const verifier *self, tn_op *op) {
  for (size_t i = 0; i < op->operand_count; i++)
    if (!verify_operand(self, op, i))
      return false;
  if (op->successor_count && !verify_successors(op))
    return false;
  if (op->kind->schema ? !verify_typing(op) || !verify_traits(op)
                       : !kind_is_usable(op->kind, op->location))
    return false;
  for (size_t i = 0; i < op->region_count; i++)
    if (!verify_blocks(op, &op_regions(op)[i]))
      return false;
  return !op->attributes || verify_discardable_attrs(op);
}

static inline bool verify_after_regions(verifier *self, tn_op *op) {
  const tn_op_def *definition = op->kind->definition;
  if (!definition)
    return true;
  if (definition->verify_symbols && self->sees_symbols)
    TN_PUSH(self->symbol_users, op);
  return !definition->verify || definition->verify(op);
}

bool verify_alone(tn_op *op) {
  return !op->kind->schema ||
         (verify_typing(op) && verify_traits(op) && verify_after_regions(&(verifier){0}, op));
}

static bool verify_op(verifier *self, tn_op *op);

static bool verify_contents(verifier *self, tn_op *op) {
  self->path[self->depth] = op;
  if (++self->depth > NESTING_LIMIT)
    return tn_op_error(op, "is nested more than %d levels deep", NESTING_LIMIT);
  bool saw_symbols = self->sees_symbols;
  unsigned open_depth = self->open_depth;
  self->sees_symbols |= op_has(op, TN_SYMBOL_TABLE);
  if (op_has(op, TN_ISOLATED))
    self->open_depth = self->depth;
  for (size_t i = 0; i < op->region_count; i++) {
    op_regions(op)[i].depth = (uint16_t)self->depth;
    FOR_EACH_BLOCK (block, &op_regions(op)[i])
      FOR_EACH_OP (child, block)
        if (!verify_op(self, child))
          return false;
  }
  self->open_depth = open_depth;
  self->sees_symbols = saw_symbols;
  self->depth--;
  if (op_has(op, TN_ISOLATED))
    remember_referrers(op);
  return true;
}

static void find_symbol_users(verifier *self, const tn_op *root);

static void add_symbol_users(tn_op *referrer, void *data) {
  verifier *self = data;
  if (referrer->kind->definition && referrer->kind->definition->verify_symbols)
    TN_PUSH(self->symbol_users, referrer);
  if (is_boundary(referrer))
    find_symbol_users(self, referrer);
}

static void find_symbol_users(verifier *self, const tn_op *root) {
  if (!op_has(root, TN_SYMBOL_TABLE))
    visit_referrers(root, add_symbol_users, self);
}

static bool verify_op(verifier *self, tn_op *op) {
  if (!verify_before_regions(self, op))
    return false;
  if (op->region_count && self->is_shallow && op_has(op, TN_ISOLATED)) {
    if (self->sees_symbols)
      find_symbol_users(self, op);
  } else if (op->region_count && !verify_contents(self, op)) {
    return false;
  }
  return verify_after_regions(self, op);
}

// A run of neighbouring ops in the root, with a verifier of its own.
typedef struct share {
  tn_op *first;
  size_t count;
  verifier verifier;
} share;

static void verify_share(size_t task, unsigned worker, void *shares) {
  (void)worker;
  share *self = (share *)shares + task;
  op_prefetch(self->first);
  verifier walker = self->verifier;
  tn_op *path[NESTING_LIMIT + 1];
  walker.path = path;
  tn_op *op = self->first;
  for (size_t i = 0; i < self->count && !walker.has_failed;
       i++, op = tn_walk_skip(op_parent(op), op))
    walker.has_failed = !verify_op(&walker, op);
  walker.path = NULL;
  self->verifier = walker;
}

bool verify_symbol_users(op_list users) {
  bool is_valid = true;
  TN_FOR_EACH (user, users)
    is_valid &= (*user)->is_erased || (*user)->kind->definition->verify_symbols(*user);
  return is_valid;
}

static void verify_share_symbols(size_t task, unsigned worker, void *shares) {
  (void)worker;
  verifier *self = &((share *)shares)[task].verifier;
  self->has_failed |= !verify_symbol_users(self->symbol_users);
}

typedef TN_VECTOR(share) share_list;

// Gives each isolated op a share of its own. It also works out what the ops would otherwise work
// out on demand about the root's regions, since threads will ask at once.
static share_list share_out(tn_op *root, verifier each) {
  share_list shares = {0};
  for (size_t i = 0; i < root->region_count; i++)
    FOR_EACH_BLOCK (block, &op_regions(root)[i]) {
      block->region->depth = 0;
      block_order_ops(block);
      tn_block_is_reachable(block);
      FOR_EACH_OP (op, block) {
        if (!shares.count || op_has(op, TN_ISOLATED))
          TN_PUSH(shares, (share){op, 0, each});
        TN_LAST(shares).count++;
      }
    }
  return shares;
}

static bool run_on_shares(tn_op *root, unsigned workers, share_list shares, task_function run) {
  context_run_tasks(root->kind->context, workers, shares.count, run, shares.items);
  TN_FOR_EACH (each, shares)
    if (each->verifier.has_failed)
      return false;
  return true;
}

static bool verify_root(tn_op *root, bool is_shallow) {
  if (!verify_before_regions(&(verifier){0}, root))
    return false;
  verifier each = {.is_shallow = is_shallow, .sees_symbols = op_has(root, TN_SYMBOL_TABLE)};
  share_list shares = share_out(root, each);
  unsigned workers = shares.count > 1 && each.sees_symbols ? workers_for_walk(root) : 1;
  bool is_valid = run_on_shares(root, workers, shares, verify_share) &&
                  verify_after_regions(&(verifier){0}, root) &&
                  run_on_shares(root, workers, shares, verify_share_symbols);
  TN_FOR_EACH (done, shares)
    TN_RELEASE(done->verifier.symbol_users);
  TN_RELEASE(shares);
  return is_valid;
}

bool tn_verify(tn_op *op) { return verify_root(op, false); }
bool verify_around_isolated_ops(tn_op *op) { return verify_root(op, true); }

void gather_symbol_users(tn_op *op, op_list *users) {
  verifier finder = {.symbol_users = *users};
  if (op->kind->definition && op->kind->definition->verify_symbols)
    TN_PUSH(finder.symbol_users, op);
  find_symbol_users(&finder, op);
  *users = finder.symbol_users;
}
