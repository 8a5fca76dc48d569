// Dominance, walks, and reading and writing on several threads.
#include "testing.h"

typedef TN_VECTOR(char) text;

TN_PRINTF(2) static void add(text *out, const char *format, ...) {
  TN_FORMAT_MESSAGE(piece, format);
  size_t size = strlen(piece);
  TN_RESERVE(*out, size + 1);
  memcpy(out->items + out->count, piece, size + 1);
  out->count += size;
}

// ---- Dominance, against its definition

enum { BLOCKS = 12 };

static bool reaches(tn_block *const *blocks, const tn_block *avoided, const tn_block *goal) {
  bool seen[BLOCKS] = {blocks[0] != avoided};
  for (int round = 0; round < BLOCKS; round++)
    for (int i = 0; i < BLOCKS; i++) {
      tn_blocks next = tn_block_successors(blocks[i]);
      for (size_t j = 0; seen[i] && j < next.count; j++)
        seen[tn_block_index(next.items[j])] |= next.items[j] != avoided;
    }
  return seen[tn_block_index(goal)];
}

TEST_LOOP(a_block_dominates_what_cannot_be_reached_without_it, 60) {
  uint64_t seed = (uint64_t)_i;
  text source = {0};
  add(&source, "\"t.graph\"() ({\n");
  for (int i = 0; i < BLOCKS; i++) {
    add(&source, "^b%d: \"t.jump\"()[^b%d", i, 1 + (int)(next_random(&seed) % (BLOCKS - 1)));
    for (uint64_t more = next_random(&seed) % 3; more; more--)
      add(&source, ", ^b%d", 1 + (int)(next_random(&seed) % (BLOCKS - 1)));
    add(&source, "] : () -> ()\n");
  }
  add(&source, "}) : () -> ()");
  tn_op *module = read_module(test_context(), source.items), *graph = tn_walk_next(module, module);
  TN_RELEASE(source);
  tn_assign_indices(graph);
  tn_block *blocks[BLOCKS] = {0};
  TN_FOR_EACH_BLOCK (block, tn_op_region(graph, 0))
    blocks[tn_block_index(block)] = block;
  for (int i = 0; i < BLOCKS; i++) {
    ck_assert_int_eq(tn_block_is_reachable(blocks[i]), reaches(blocks, NULL, blocks[i]));
    for (int j = 0; j < BLOCKS; j++)
      ck_assert_int_eq(tn_block_dominates(blocks[i], blocks[j]),
                       !reaches(blocks, blocks[i], blocks[j]));
  }
}

// ---- Walks

static tn_walk_step note_name(tn_op *op, void *names) {
  add(names, "%s ", tn_op_name(op) + 2);
  return tn_op_is(op, "t.skipped") ? TN_SKIP : TN_CONTINUE;
}

TEST(walks_go_in_order_and_can_skip) {
  tn_op *module =
      read_module(test_context(), "\"t.a\"() ({}, {\"t.b\"() : () -> ()}, {^bb0:}) : () -> ()\n"
                                  "\"t.skipped\"() ({\"t.c\"() : () -> ()}) : () -> ()");
  text names = {0};
  tn_walk(module, TN_PRE_ORDER, NULL, note_name, &names);
  tn_walk(module, TN_POST_ORDER, NULL, note_name, &names);
  ck_assert_str_eq(names.items, "a b skipped b a c skipped ");
  TN_RELEASE(names);
}

// ---- Threads

// Each is put among enough functions for threads to share them.
static const char *const oddities[] = {
    "",
    "func.func @odd() {\n  \"t.op\"() ({\n}) : () -> ()\n  return\n}\n", // its end is guessed
                                                                         // wrongly
    "func.func @odd() {\n  return }\n",
    "func.func @odd() {\n  return loc(#late)\n}\n#late = loc(\"a\":1:2)\n",
    "func.func @odd() {\n  \"t.op\"() {a = #late} : () -> ()\n  return\n}\n#late = 1\n",
    "func.func @odd() {\n  \"t.use\"(%nowhere) : (i1) -> ()\n  return\n}\n",
    "func.func @odd() {\n}\n",
    "%0 = \"t.value\"() : () -> i1\n", // the functions after it define that name again
    "func.func @odd() {\n  call @missing() : () -> ()\n  return\n}\n",
    "module @inner {\n  func.func @odd() {\n    return\n  }\n}\n",
};

static const char *outcome(const char *source, unsigned threads, uint32_t flags) {
  tn_context *context = test_context();
  tn_context_set_threads(context, threads);
  tn_op *module = tn_read(context, tn_str(source), "test.mlir", 1);
  return module && tn_verify(module) ? written(module, flags) : take_diagnostics();
}

TEST_LOOP(threads_change_neither_text_nor_errors, TN_COUNT(oddities)) {
  text source = {0};
  for (int function = 0; function < 100; function++) {
    add(&source, "%sfunc.func @f%d(%%a: i32) {\n", function == 60 ? oddities[_i] : "", function);
    for (int i = 0; i < 50; i++)
      add(&source, "  %%%d = \"t.op\"(%%a) {map = affine_map<(d0) -> (d0 + %d)>} : (i32) -> i32\n",
          i, function % 7);
    add(&source, "  return\n}\n");
  }
  uint32_t flags = _i % 2 ? TN_WRITE_LOCATIONS : TN_WRITE_GENERIC;
  const char *alone = outcome(source.items, 1, flags);
  ck_assert(strstr(alone, "f99") || strstr(alone, "error"));
  ck_assert_int_eq(strcmp(outcome(source.items, 3, flags), alone), 0);
  TN_RELEASE(source);
}

TEST(bytecode_is_refused_with_the_way_out) {
  ck_assert_ptr_null(tn_read(test_context(), tn_str("ML\xEFR\x0D"), "a.mlirbc", 1));
  assert_contains(take_diagnostics(), "mlir-opt --mlir-print-op-generic");
}
