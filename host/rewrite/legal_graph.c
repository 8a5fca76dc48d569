// The legalization graph: which patterns can lead from an op to legal ones, and how soon.
//
// All that an op can reach is explored at once, when the op is first met. Its depths are then
// lowered from infinity to a fixed point, which is right in cycles and the same in any order.
#include <stdlib.h>

#include "rewrite/legalizer.h"
#include "support/words.h"

// ---- Legality

static void add_entries(legal_node *self, const tn_legality_def *entries, tn_string name) {
  size_t count = 0;
  while (entries && entries[count].names)
    count++;
  while (count--)
    if (word_list_has(entries[count].names, name))
      TN_PUSH(self->entries, &entries[count]);
}

static bool may_be_legal(const legal_node *self) {
  TN_FOR_EACH (entry, self->entries)
    if ((*entry)->decide || (*entry)->legality != TN_UNDECIDED)
      return (*entry)->decide || (*entry)->legality != TN_ILLEGAL;
  return false;
}

legal_node *node_for_kind(tn_legalizer *self, tn_kind kind) {
  legal_node *made = tn_map_get(&self->nodes, kind);
  if (LIKELY(made))
    return made;
  made = ARENA_NEW(&self->arena, legal_node);
  made->kind = kind;
  made->stands_for_many = !strchr(kind->name.data, '.');
  if (!made->stands_for_many)
    add_entries(made, self->target.legality, kind->name);
  add_entries(made, self->target.legality, tn_str(kind->dialect->name));
  add_entries(made, self->target.legality, tn_str("*"));
  // Nothing is known in advance of what a whole dialect's ops will need, so they get the benefit.
  made->may_be_legal = may_be_legal(made) || made->stands_for_many;
  made->depth = made->may_be_legal ? 0 : UNREACHABLE;
  tn_map_put(&self->nodes, kind, made);
  TN_PUSH(self->all_nodes, made);
  return made;
}

// ---- Exploring

static bool is_always_legal(const legal_node *self) {
  return self->may_be_legal && (self->stands_for_many || !(*self->entries.items)->decide);
}

static void add_routes(tn_legalizer *self, legal_node *from, legal_nodes *fresh) {
  pattern_list patterns = pattern_set_rooted_at(self->patterns, from->kind);
  kind_vector kinds = {0};
  for (size_t i = 0; i < patterns.count; i++) {
    kinds.count = 0;
    pattern_generates(patterns.items[i], &kinds);
    route made = {patterns.items[i], ARENA_ARRAY(&self->arena, legal_node *, kinds.count),
                  kinds.count, UNREACHABLE, (uint32_t)i};
    for (size_t j = 0; j < kinds.count; j++) {
      legal_node *to = made.generated[j] = node_for_kind(self, kinds.items[j]);
      if (!to->is_explored)
        TN_PUSH(*fresh, to);
      to->is_explored = true;
    }
    TN_PUSH(from->routes, made);
  }
  TN_RELEASE(kinds);
}

// ---- Depths

static uint32_t route_depth(const route *self) {
  uint32_t deepest = 0;
  for (size_t i = 0; i < self->generated_count; i++)
    deepest = MAX(deepest, self->generated[i]->depth);
  return deepest == UNREACHABLE ? UNREACHABLE : deepest + 1;
}

// A route that generates a node, and the node that the route starts from.
typedef struct waiter {
  struct waiter *next;
  legal_node *from;
  const route *route;
} waiter;

static void relax(legal_node *from, const route *by, legal_nodes *lowered) {
  uint32_t depth = route_depth(by);
  if (depth < from->depth) {
    from->depth = depth;
    TN_PUSH(*lowered, from);
  }
}

// Depths start out infinite and only fall; each fall is passed on to the routes that wait for it.
static void settle_depths(legal_nodes fresh) {
  tn_arena arena = {0};
  tn_map waiters = {0};
  legal_nodes lowered = {0};
  TN_FOR_EACH (from, fresh)
    TN_FOR_EACH (by, (*from)->routes) {
      relax(*from, by, &lowered);
      for (size_t i = 0; i < by->generated_count; i++) {
        void **first = tn_map_slot(&waiters, by->generated[i]);
        waiter *added = ARENA_NEW(&arena, waiter);
        *added = (waiter){*first, *from, by};
        *first = added;
      }
    }
  for (size_t i = 0; i < lowered.count; i++)
    for (const waiter *each = tn_map_get(&waiters, lowered.items[i]); each; each = each->next)
      relax(each->from, each->route, &lowered);
  TN_RELEASE(lowered);
  tn_map_release(&waiters);
  tn_arena_release(&arena);
}

// The set has ordered the patterns by priority, and then as they were defined.
static int compare_routes(const void *a, const void *b) {
  const route *left = a, *right = b;
  if (left->depth != right->depth)
    return left->depth < right->depth ? -1 : 1;
  return (left->order > right->order) - (left->order < right->order);
}

const legal_node *explored_node(tn_legalizer *self, legal_node *start) {
  if (LIKELY(start->is_explored))
    return start;
  legal_nodes fresh = {0};
  start->is_explored = true;
  TN_PUSH(fresh, start);
  for (size_t i = 0; i < fresh.count; i++)
    if (!is_always_legal(fresh.items[i]))
      add_routes(self, fresh.items[i], &fresh);
  settle_depths(fresh);
  TN_FOR_EACH (each, fresh) {
    TN_FOR_EACH (by, (*each)->routes)
      by->depth = route_depth(by);
    if ((*each)->routes.count)
      qsort((*each)->routes.items, (*each)->routes.count, sizeof(route), compare_routes);
  }
  TN_RELEASE(fresh);
  return start;
}

void graph_release(tn_legalizer *self) {
  TN_FOR_EACH (each, self->all_nodes) {
    TN_RELEASE((*each)->entries);
    TN_RELEASE((*each)->routes);
  }
  TN_RELEASE(self->all_nodes);
  tn_map_release(&self->nodes);
}
