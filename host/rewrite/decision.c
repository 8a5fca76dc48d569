// Each candidate is a list of tests, and the tree is their trie. A node can ask several questions,
// and a search follows every answer that fits, so no candidate is stored twice. A question names an
// op by the order in which the path to its node has found it.
#include "rewrite/decision.h"

#include <stdlib.h>

enum { MOST_TESTS = 64, FLOAT_EXACT_BITS = 53 };

typedef enum probe { PROBE_DEFINER, PROBE_IS_CONSTANT, PROBE_CHECK } probe;

typedef struct question {
  uint64_t identity; // the same for questions that have the same answer
  probe probe;
  uint8_t op;
  bool is_result;
  uint16_t index;          // of the operand or the result
  const rule_check *check; // says what PROBE_CHECK looks at
} question;

typedef struct test {
  question question;
  uint64_t key;
} test;

typedef struct branch {
  question question;
  size_t count;
  const uint64_t *keys; // in rising order
  const decision *children;
} branch;

struct decision {
  LIST_OF(const candidate) candidates; // whose tests end here
  LIST_OF(const branch) branches;
};

// ---- Keys: data that a check takes to be equal share one

static bool key_of_literal(const datum *literal, uint64_t *key) {
  *key = literal->kind == DATUM_INTEGER ? (uint64_t)literal->integer : (uintptr_t)literal->attr;
  if (literal->kind == DATUM_INTEGER)
    return (literal->integer < 0 ? ~literal->integer : literal->integer) >> FLOAT_EXACT_BITS == 0;
  return literal->kind == DATUM_ATTR && !tn_attr_is(literal->attr, TN_ATTR_FLOAT);
}

// Returns how many keys the datum answers to.
static size_t keys_of_subject(const datum *subject, uint64_t keys[2]) {
  if (subject->kind == DATUM_INTEGER) {
    keys[0] = keys[1] = (uint64_t)subject->integer;
    if (subject->integer < 0 && tn_attr_is(subject->attr, TN_ATTR_INTEGER))
      keys[1] = tn_integer_attr_unsigned(subject->attr);
    return keys[0] == keys[1] ? 1 : 2;
  }
  keys[0] = (uintptr_t)subject->attr;
  if (!tn_attr_is(subject->attr, TN_ATTR_FLOAT))
    return subject->kind == DATUM_ATTR;
  double real = tn_float_attr_value(subject->attr);
  if (!(real > (double)INT64_MIN && real < (double)INT64_MAX))
    return 0;
  keys[0] = (uint64_t)(int64_t)real;
  return 1;
}

// ---- The tests of a candidate

typedef struct path {
  candidate candidate;
  size_t first, count; // among the builder's tests
  const test *tests;
} path;

typedef struct place {
  bool is_known, is_result;
  uint8_t op;
  uint16_t index;
} place;

typedef struct lister {
  TN_VECTOR(test) tests;
  path *path;
  uint8_t op_count;
  uint8_t numbers[MOST_MATCHED_OPS]; // 1 more than that of each matched op that has been found
  place places[MOST_SLOTS];
} lister;

static void add_test(lister *self, probe kind, place where, const rule_check *check, uint64_t key) {
  if (self->path->count == MOST_TESTS)
    return;
  uint64_t subject = check ? check->subject : 0;
  question asked = {(uint64_t)kind << 40 | subject << 32 | (uint64_t)where.op << 24 |
                        (uint64_t)where.is_result << 16 | where.index,
                    kind,
                    where.op,
                    where.is_result,
                    where.index,
                    check};
  TN_PUSH(self->tests, (test){asked, key});
  self->path->count++;
}

static void list_ops(lister *self, size_t position) {
  const rule *variant = self->path->candidate.variant;
  const rule_op *op = &variant->matched.items[position];
  uint8_t number = self->op_count++;
  self->numbers[position] = number + 1;
  for (size_t i = 0; !position && i < op->results.count; i++)
    self->places[op->results.items[i].slot] = (place){true, true, number, (uint16_t)i};
  for (size_t i = 0; !op->is_grouped && i < MIN(op->operands.count, UINT16_MAX); i++) {
    size_t slot = op->operands.items[swapped_index(op, self->path->candidate.swaps, i)].slot;
    size_t definer = variant->slots.items[slot].definer;
    if (self->places[slot].is_known || variant->slots.items[slot].role == SLOT_PACK)
      continue;
    self->places[slot] = (place){true, false, number, (uint16_t)i};
    if (definer == NO_OP || self->numbers[definer])
      continue;
    add_test(self, PROBE_DEFINER, self->places[slot], NULL,
             (uintptr_t)variant->matched.items[definer].kind);
    list_ops(self, definer);
  }
}

// The literal that a condition such as `C == 3` demands of a variable, or NULL.
static const expression *demanded_of(const expression *condition, unsigned slot) {
  if (expression_calls(condition, "&&")) {
    const expression *first = demanded_of(condition->arguments[0], slot);
    return first ? first : demanded_of(condition->arguments[1], slot);
  }
  for (size_t i = 0; i < 2 && expression_calls(condition, "=="); i++)
    if (condition->arguments[i]->kind == EXPRESSION_SLOT && condition->arguments[i]->slot == slot &&
        condition->arguments[1 - i]->kind == EXPRESSION_LITERAL)
      return condition->arguments[1 - i];
  return NULL;
}

static bool key_of_check(const rule *variant, const rule_check *check, uint64_t *key) {
  const expression *wanted = check->relation == EQUALS ? check->expression : NULL;
  TN_FOR_EACH (other, variant->checks)
    if (!wanted && check->relation == BINDS && other->relation == HOLDS)
      wanted = demanded_of(other->expression, check->expression->slot);
  return wanted && wanted->kind == EXPRESSION_LITERAL && key_of_literal(&wanted->literal, key);
}

static void list_check(lister *self, const rule_check *check) {
  place where = self->places[check->owner];
  if (check->subject == OF_ATTRIBUTE) {
    const field *slot = check->attribute->field;
    uint8_t number = self->numbers[check->owner];
    where = (place){slot && number, false, number - 1, slot ? (uint16_t)slot->position : 0};
  }
  uint64_t key;
  if (where.is_known && key_of_check(self->path->candidate.variant, check, &key))
    add_test(self, PROBE_CHECK, where, check, key);
  else if (where.is_known && check->subject == OF_CONSTANT)
    add_test(self, PROBE_IS_CONSTANT, where, NULL, 1);
}

static void list_tests(lister *self, path *listed) {
  const rule *variant = listed->candidate.variant;
  listed->first = self->tests.count;
  if (!variant)
    return;
  self->path = listed;
  self->op_count = 0;
  memset(self->numbers, 0, sizeof self->numbers);
  memset(self->places, 0, variant->slots.count * sizeof(place));
  list_ops(self, 0);
  TN_FOR_EACH (check, variant->checks)
    if (check->subject != OF_NOTHING)
      list_check(self, check);
}

// ---- Building

static int compare(uint64_t a, uint64_t b) { return (a > b) - (a < b); }

static int compare_paths(const void *left, const void *right) {
  const path *a = left, *b = right;
  for (size_t i = 0; i < a->count && i < b->count; i++) {
    int order = compare(a->tests[i].question.identity, b->tests[i].question.identity);
    if (order || (order = compare(a->tests[i].key, b->tests[i].key)))
      return order;
  }
  return a->count != b->count ? compare(a->count, b->count)
                              : compare(a->candidate.rank, b->candidate.rank);
}

// The end of the paths that ask what `first` asks at `depth`; and if `by_key`, want its answer.
static const path *end_of_run(const path *first, const path *end, size_t depth, bool by_key) {
  const test *model = &first->tests[depth];
  while (first < end && first->tests[depth].question.identity == model->question.identity &&
         (!by_key || first->tests[depth].key == model->key))
    first++;
  return first;
}

static size_t count_runs(const path *first, const path *end, size_t depth, bool by_key) {
  size_t count = 0;
  for (; first < end; first = end_of_run(first, end, depth, by_key))
    count++;
  return count;
}

static decision build_node(tn_arena *arena, const path *first, const path *end, size_t depth);

static branch build_branch(tn_arena *arena, const path *first, const path *end, size_t depth) {
  size_t count = count_runs(first, end, depth, true);
  uint64_t *keys = ARENA_ARRAY(arena, uint64_t, count);
  decision *children = ARENA_ARRAY(arena, decision, count);
  branch built = {first->tests[depth].question, count, keys, children};
  for (size_t i = 0; i < count; i++) {
    const path *next = end_of_run(first, end, depth, true);
    keys[i] = first->tests[depth].key;
    children[i] = build_node(arena, first, next, depth + 1);
    first = next;
  }
  return built;
}

static decision build_node(tn_arena *arena, const path *first, const path *end, size_t depth) {
  size_t ending = 0;
  while (first + ending < end && first[ending].count == depth)
    ending++;
  candidate *candidates = ARENA_ARRAY(arena, candidate, ending);
  for (size_t i = 0; i < ending; i++)
    candidates[i] = first++->candidate;
  size_t count = count_runs(first, end, depth, false);
  branch *branches = ARENA_ARRAY(arena, branch, count);
  for (size_t i = 0; i < count; i++) {
    const path *next = end_of_run(first, end, depth, false);
    branches[i] = build_branch(arena, first, next, depth);
    first = next;
  }
  return (decision){{candidates, ending}, {branches, count}};
}

const decision *decision_build(tn_arena *arena, const candidate_vector *candidates) {
  size_t count = candidates->count;
  path *paths = NEW_ARRAY(path, count + 1);
  lister list = {0};
  TN_RESERVE(list.tests, 1);
  for (size_t i = 0; i < count; i++) {
    paths[i].candidate = candidates->items[i];
    list_tests(&list, &paths[i]);
  }
  for (size_t i = 0; i < count; i++)
    paths[i].tests = list.tests.items + paths[i].first;
  qsort(paths, count, sizeof(path), compare_paths);
  decision *root = ARENA_NEW(arena, decision);
  *root = build_node(arena, paths, paths + count, 0);
  TN_RELEASE(list.tests);
  tn_free(paths);
  return root;
}

// ---- Searching

typedef struct search {
  candidate_vector *found;
  const tn_op *ops[MOST_MATCHED_OPS];
} search;

static inline const decision *child_at(const branch *self, uint64_t key) {
  const uint64_t *first = self->keys;
  for (size_t count = self->count; count > 1; count -= count / 2)
    first += first[count / 2] <= key ? count / 2 : 0;
  return *first == key ? &self->children[first - self->keys] : NULL;
}

static inline tn_value *value_asked(const question *asked, const tn_op *op) {
  if (asked->is_result)
    return asked->index < op->result_count ? op->results[asked->index] : NULL;
  return asked->index < op->operand_count ? op->operands[asked->index] : NULL;
}

static void search_node(search *self, const decision *node, size_t op_count);

static void search_check(search *self, const branch *next, size_t op_count) {
  const question *asked = &next->question;
  const tn_op *op = self->ops[asked->op];
  tn_value *value = value_asked(asked, op);
  if (asked->check->subject != OF_ATTRIBUTE && !value)
    return;
  datum subject = check_subject_of(asked->check, op, value);
  uint64_t keys[2];
  for (size_t i = 0, count = keys_of_subject(&subject, keys); i < count; i++) {
    const decision *child = child_at(next, keys[i]);
    if (child)
      search_node(self, child, op_count);
  }
}

static void search_node(search *self, const decision *node, size_t op_count) {
  TN_FOR_EACH (reached, node->candidates)
    TN_PUSH(*self->found, *reached);
  TN_FOR_EACH (next, node->branches) {
    const question *asked = &next->question;
    if (asked->probe == PROBE_CHECK) {
      search_check(self, next, op_count);
      continue;
    }
    const tn_value *value = value_asked(asked, self->ops[asked->op]);
    const tn_op *definer = value ? value->op : NULL;
    if (!definer)
      continue;
    bool finds_op = asked->probe == PROBE_DEFINER;
    const decision *child =
        child_at(next, finds_op ? (uintptr_t)definer->kind : op_has(definer, TN_CONSTANT));
    if (child && finds_op)
      self->ops[op_count] = definer;
    if (child)
      search_node(self, child, op_count + finds_op);
  }
}

void decision_find(const decision *self, tn_op *root, candidate_vector *found) {
  search state;
  state.found = found;
  state.ops[0] = root;
  search_node(&state, self, 1);
}
