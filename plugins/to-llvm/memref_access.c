// Lowers the ops on single elements, and the promises about addresses.
#include "memref.h"

static tn_value *accessed_address(tn_rewriter *rewriter, const tn_op *op, size_t memref) {
  tn_values operands = tn_op_operands(op);
  return element_address(rewriter, operands.items[memref],
                         (tn_values){operands.items + memref + 1, operands.count - memref - 1});
}

static void pass_on_hints(tn_rewriter *rewriter, const tn_op *op, tn_op *access) {
  tn_attr nontemporal = tn_op_attr(op, "nontemporal"), alignment = tn_op_attr(op, "alignment");
  if (nontemporal && tn_integer_attr_value(nontemporal))
    tn_set_attr(rewriter, access, "nontemporal", tn_unit_attr(tn_op_context(op)));
  if (alignment)
    tn_set_attr(rewriter, access, "alignment", alignment);
}

static bool lower_load(tn_rewriter *rewriter, tn_op *op, const void *data) {
  (void)data;
  tn_value *value = load(rewriter, tn_converted_type(rewriter, tn_op_result_type(op, 0)),
                         accessed_address(rewriter, op, 0));
  pass_on_hints(rewriter, op, tn_value_op(value));
  return replace_by(rewriter, op, value);
}

static bool lower_store(tn_rewriter *rewriter, tn_op *op, const void *data) {
  (void)data;
  tn_value *value = tn_converted_value(rewriter, tn_op_operand(op, 0));
  pass_on_hints(rewriter, op, store(rewriter, value, accessed_address(rewriter, op, 1)));
  tn_erase(rewriter, op);
  return true;
}

static tn_attr as_i32(const tn_op *op, const char *name) {
  return tn_integer_attr(tn_integer_type(tn_op_context(op), 32),
                         (int64_t)tn_integer_attr_unsigned(tn_op_attr(op, name)));
}

static bool lower_prefetch(tn_rewriter *rewriter, tn_op *op, const void *data) {
  (void)data;
  TN_CREATE(
      rewriter, "llvm.intr.prefetch", .operands = TN_VALUES(accessed_address(rewriter, op, 0)),
      .attrs = TN_SETTINGS({"rw", as_i32(op, "isWrite")}, {"hint", as_i32(op, "localityHint")},
                           {"cache", as_i32(op, "isDataCache")}));
  tn_erase(rewriter, op);
  return true;
}

// ---- Atomics

enum { MONOTONIC = 2, ACQUIRE_RELEASE = 6 };

// A loop that tries to exchange an element until no other thread has come between.
typedef struct exchange {
  tn_value *address;
  tn_block *retry, *done;
  tn_value *old; // what the element is thought to be
} exchange;

// Leaves the insertion point where the new value is to be computed from `old`.
static exchange begin_exchange(tn_rewriter *rewriter, tn_op *op, size_t memref) {
  // llvm.cmpxchg takes no floats, and comparing bits is right for NaN and -0 too.
  tn_type type = tn_converted_type(rewriter, tn_op_result_type(op, 0));
  tn_type bits = tn_integer_type(tn_op_context(op), tn_type_width(type));
  exchange loop = {.address = accessed_address(rewriter, op, memref)};
  tn_value *guess = load(rewriter, bits, loop.address);
  tn_block *before = tn_op_block(op);
  loop.done = tn_split_block(rewriter, op);
  loop.retry = tn_create_block(rewriter, tn_block_region(before), loop.done, TN_TYPES(bits));
  tn_insert_at_end(rewriter, before);
  TN_CREATE(rewriter, "llvm.br", .operands = TN_VALUES(guess), .successors = TN_BLOCKS(loop.retry));
  tn_insert_at_end(rewriter, loop.retry);
  loop.old = cast_to(rewriter, "llvm.bitcast", tn_block_arguments(loop.retry).items[0], type);
  return loop;
}

static bool end_exchange(tn_rewriter *rewriter, tn_op *op, exchange loop, tn_value *wanted) {
  tn_value *guess = tn_block_arguments(loop.retry).items[0];
  tn_type bits = tn_value_type(guess), flag = tn_integer_type(tn_op_context(op), 1);
  tn_value *outcome = TN_CREATE_VALUE(
      rewriter, "llvm.cmpxchg",
      .operands = TN_VALUES(loop.address, guess, cast_to(rewriter, "llvm.bitcast", wanted, bits)),
      .results = TN_TYPES(struct_type(rewriter, TN_TYPES(bits, flag))),
      .attrs = TN_SETTINGS({"success_ordering", i64_attr(rewriter, ACQUIRE_RELEASE)},
                           {"failure_ordering", i64_attr(rewriter, MONOTONIC)}));
  tn_value *found = extract(rewriter, outcome, TN_INTEGERS(0));
  TN_CREATE(rewriter, "llvm.cond_br", .group_sizes = TN_INTEGERS(1, 0, 1),
            .operands = TN_VALUES(extract(rewriter, outcome, TN_INTEGERS(1)), found),
            .successors = TN_BLOCKS(loop.done, loop.retry));
  return replace_by(rewriter, op, loop.old);
}

// For each kind of memref.atomic_rmw: the operation of llvm.atomicrmw, or else the op for a loop.
static const struct {
  int64_t operation;
  const char *op;
} kinds[] = {
    {.operation = 11},   // addf: fadd
    {.operation = 1},    // addi: add
    {.operation = 3},    // andi: and
    {.operation = 0},    // assign: xchg
    {.operation = 19},   // maximumf: fmaximum
    {.operation = 13},   // maxnumf: fmax
    {.operation = 7},    // maxs: max
    {.operation = 9},    // maxu: umax
    {.operation = 20},   // minimumf: fminimum
    {.operation = 14},   // minnumf: fmin
    {.operation = 8},    // mins: min
    {.operation = 10},   // minu: umin
    {.op = "llvm.fmul"}, // mulf
    {.op = "llvm.mul"},  // muli
    {.operation = 5},    // ori: or
    {.operation = 6},    // xori: xor
};

static bool lower_atomic(tn_rewriter *rewriter, tn_op *op, const void *data) {
  (void)data;
  int64_t kind = tn_integer_attr_value(tn_op_attr(op, "kind"));
  tn_value *value = tn_converted_value(rewriter, tn_op_operand(op, 0));
  if (kinds[kind].op) {
    if (!can_branch_at(rewriter, op))
      return false;
    exchange loop = begin_exchange(rewriter, op, 1);
    return end_exchange(rewriter, op, loop, binary(rewriter, kinds[kind].op, loop.old, value));
  }
  tn_value *old = TN_CREATE_VALUE(
      rewriter, "llvm.atomicrmw", .operands = TN_VALUES(accessed_address(rewriter, op, 1), value),
      .results = TN_TYPES(tn_value_type(value)),
      .attrs = TN_SETTINGS({"bin_op", i64_attr(rewriter, kinds[kind].operation)},
                           {"ordering", i64_attr(rewriter, ACQUIRE_RELEASE)}));
  return replace_by(rewriter, op, old);
}

static bool lower_generic_atomic(tn_rewriter *rewriter, tn_op *op, const void *data) {
  (void)data;
  tn_block *body = tn_op_body(op, 0);
  if (tn_block_next(body))
    return tn_decline(rewriter, "its region has several blocks");
  if (!can_branch_at(rewriter, op))
    return false;
  tn_op *end = tn_block_last_op(body);
  exchange loop = begin_exchange(rewriter, op, 0);
  if (tn_value_type(loop.old) != tn_op_result_type(op, 0))
    return tn_decline(rewriter, "LLVM lacks the element type");
  tn_inline_block(rewriter, body, TN_VALUES(loop.old));
  tn_value *wanted = tn_op_operand(end, 0);
  tn_erase(rewriter, end);
  return end_exchange(rewriter, op, loop, wanted);
}

// ---- Promises

static void assume(tn_rewriter *rewriter, const char *tag, tn_value *first, tn_value *second) {
  tn_context *context = tn_rewriter_context(rewriter);
  tn_value *always = integer_constant(rewriter, tn_integer_type(context, 1), 1);
  tn_attr tags = tn_array_attr(context, TN_ATTRS(tn_string_attr(context, tn_str(tag))));
  tn_attr sizes = tn_dense_array_attr(tn_integer_type(context, 32), TN_INTEGERS(2));
  TN_CREATE(rewriter, "llvm.intr.assume", .operands = TN_VALUES(always, first, second),
            .attrs = TN_SETTINGS({"op_bundle_tags", tags}, {"op_bundle_sizes", sizes}));
}

static bool lower_assume_alignment(tn_rewriter *rewriter, tn_op *op, const void *data) {
  (void)data;
  tn_value *address = element_address(rewriter, tn_op_operand(op, 0), (tn_values){0});
  assume(rewriter, "align", address,
         index_constant(rewriter, tn_integer_attr_value(tn_op_attr(op, "alignment"))));
  return replace_by(rewriter, op, tn_converted_value(rewriter, tn_op_operand(op, 0)));
}

static bool lower_distinct_objects(tn_rewriter *rewriter, tn_op *op, const void *data) {
  (void)data;
  tn_values objects = tn_op_operands(op);
  value_list addresses = {0};
  TN_FOR_EACH (object, objects) {
    tn_value *address = element_address(rewriter, *object, (tn_values){0});
    TN_FOR_EACH (earlier, addresses)
      assume(rewriter, "separate_storage", *earlier, address);
    TN_PUSH(addresses, address);
  }
  TN_RELEASE(addresses);
  tn_replace_converted(rewriter, op, tn_converted_values(rewriter, objects));
  return true;
}

const tn_pattern_def memref_access_patterns[] = {
    MEMREF_LOWERING("load", lower_load),
    MEMREF_LOWERING("store", lower_store),
    MEMREF_LOWERING("prefetch", lower_prefetch),
    MEMREF_LOWERING("atomic_rmw", lower_atomic),
    MEMREF_LOWERING("generic_atomic_rmw", lower_generic_atomic),
    MEMREF_LOWERING("assume_alignment", lower_assume_alignment),
    MEMREF_LOWERING("distinct_objects", lower_distinct_objects),
    {0},
};
