// Erases the symbols that cannot be reached from a visible symbol or from an op that is no symbol.
#include "references.h"

typedef struct liveness {
  tn_op *root;
  bool root_is_hidden; // nothing outside of it can name a symbol in it
  bool (*may_erase)(const tn_op *);
  tn_map live;
  TN_VECTOR(tn_op *) unscanned;  // live ops
  TN_VECTOR(tn_op *) candidates; // the symbols of live tables that only a reference keeps
} liveness;

static void mark_live(tn_op *op, void *data) {
  liveness *state = data;
  void **mark = tn_map_slot(&state->live, op);
  if (*mark)
    return;
  *mark = op;
  TN_PUSH(state->unscanned, op);
}

static bool is_candidate(const liveness *state, const tn_op *op) {
  if (!tn_op_has(op, TN_SYMBOL) || !tn_symbol_name(op) || tn_op_has_uses(op) ||
      (state->may_erase && !state->may_erase(op)))
    return false;
  tn_visibility visibility = tn_symbol_visibility(op);
  return visibility == TN_PRIVATE || (visibility == TN_NESTED && state->root_is_hidden);
}

static void scan_table(liveness *state, tn_op *table) {
  for (tn_op *op = tn_walk_next(table, table); op; op = tn_walk_skip(table, op)) {
    if (is_candidate(state, op))
      TN_PUSH(state->candidates, op);
    else
      mark_live(op, state);
  }
}

static void scan_user(tn_op *op, void *data) {
  liveness *state = data;
  visit_referenced_symbols(state->root, op, mark_live, state);
  if (tn_op_has(op, TN_SYMBOL_TABLE))
    scan_table(state, op);
}

static void scan(liveness *state, tn_op *live) {
  scan_user(live, state);
  if (!tn_op_has(live, TN_SYMBOL_TABLE))
    tn_visit_symbol_users(live, scan_user, state);
}

size_t erase_dead_symbols(tn_rewriter *rewriter, tn_op *root, bool (*may_erase)(const tn_op *)) {
  liveness state = {.root = root, .may_erase = may_erase};
  state.root_is_hidden =
      !tn_op_parent(root) || !tn_symbol_name(root) || tn_symbol_visibility(root) == TN_PRIVATE;
  mark_live(root, &state);
  while (state.unscanned.count)
    scan(&state, TN_POP(state.unscanned));
  size_t erased_count = 0;
  TN_FOR_EACH (symbol, state.candidates) {
    if (!tn_map_get(&state.live, *symbol)) {
      tn_erase(rewriter, *symbol);
      erased_count++;
    }
  }
  tn_map_release(&state.live);
  TN_RELEASE(state.unscanned);
  TN_RELEASE(state.candidates);
  return erased_count;
}

static bool run(tn_pass *pass, tn_op *root) {
  tn_pass_count(pass, "num-dce'd", erase_dead_symbols(tn_pass_rewriter(pass), root, NULL));
  return true;
}

const tn_pass_def symbol_dce_pass = {
    TN_PASS_SIZES,
    .name = "symbol-dce",
    .title = "SymbolDCE",
    .summary = "Erase private symbols that nothing refers to",
    .run = run,
    .statistics = (const tn_statistic_def[]){{"num-dce'd", "Symbols erased"}, {0}},
    .traits = TN_SYMBOL_TABLE,
};
