// Stack slots, address arithmetic, loads, stores and atomic operations.
#include "layout.h"

// ---- alloca

// An alignment of 0 means none.
bool parse_zero_alignment(tn_parser *parser, const char *const *fields) {
  (void)fields;
  tn_attr alignment = tn_parser_attr(parser, "alignment");
  if (tn_attr_is(alignment, TN_ATTR_INTEGER) && !tn_integer_attr_value(alignment))
    tn_parser_set_attr(parser, "alignment", NULL);
  return true;
}

static bool verify_alloca(tn_op *op) {
  tn_type type = tn_type_attr_value(tn_op_property(op, ALLOCA_TYPE));
  return !type_is(type, LLVM_TARGET) || is_loadable(type) ||
         tn_op_error(op, "this target extension type cannot be used in alloca");
}

// ---- getelementptr

bool parse_indices(tn_parser *parser, const char *const *fields) {
  TN_VECTOR(int64_t) indices = {0};
  bool is_read = true;
  do {
    TN_PUSH(indices, DYNAMIC_INDEX);
    is_read = tn_peek(parser, "%")
                  ? tn_parse_operand(parser, fields[0])
                  : parse_integer_within(parser, -INT32_MAX, INT32_MAX, &TN_LAST(indices));
  } while (is_read && tn_accept(parser, ","));
  tn_parser_set_attr(parser, fields[1],
                     dense_array(tn_parser_context(parser), 32, TN_AS(tn_integers, indices)));
  TN_RELEASE(indices);
  return is_read;
}

void print_indices(tn_printer *printer, const char *const *fields) {
  (void)fields;
  const tn_op *op = tn_printer_op(printer);
  tn_integers indices = gep_indices(op);
  for (size_t i = 0, operand = 1; i < indices.count; i++) {
    if (i)
      tn_print(printer, ", ");
    if (indices.items[i] == DYNAMIC_INDEX)
      tn_print_value(printer, tn_op_operand(op, operand++));
    else
      tn_print_integer(printer, indices.items[i]);
  }
}

static bool verify_gep(tn_op *op) {
  enum { IN_BOUNDS_ALONE = 1 };
  tn_integers indices = gep_indices(op);
  tn_type type = tn_type_attr_value(tn_op_property(op, GEP_TYPE));
  size_t operands = 1;
  for (size_t i = 0; i < indices.count; i++) {
    int64_t index = indices.items[i];
    operands += index == DYNAMIC_INDEX;
    tn_type member = i ? member_type(type, (uint64_t)index) : type;
    if (member)
      type = member;
    else if (!type_is(type, LLVM_STRUCT))
      return tn_op_error(op, "type '%s' cannot be indexed (index #%zu)", tn_type_text(type), i);
    else if (index == DYNAMIC_INDEX)
      return tn_op_error(op, "expected index %zu indexing a struct to be constant", i);
    else
      return tn_op_error(op, "index %zu indexing a struct is out of bounds", i);
  }
  if (operands != tn_op_operands(op).count)
    return tn_op_error(op, "expected as many dynamic indices as specified in 'rawConstantIndices'");
  return tn_integer_attr_value(tn_op_property(op, GEP_FLAGS)) != IN_BOUNDS_ALONE ||
         tn_op_error(op, "'inbounds_flag' cannot be used directly");
}

static bool fold_gep(tn_op *op, const tn_attr *constants, tn_folded *results) {
  tn_integers indices = gep_indices(op);
  size_t operand = 0;
  TN_FOR_EACH (index, indices) {
    if (*index != DYNAMIC_INDEX) {
      if (*index)
        return false;
    } else if (!constants[++operand] ||
               !(tn_facts_of(as_numbers(constants[operand], tn_op_operand_type(op, operand))) &
                 TN_IS_ZERO)) {
      return false;
    }
  }
  return tn_op_operand_type(op, 0) == tn_op_result_type(op, 0) &&
         fold_to_value(results, tn_op_operand(op, 0));
}

// ---- Loads, stores and atomics

// Whether other threads or devices may notice the access.
static tn_effects ordering_effects(const tn_op *op) {
  bool is_noticed = tn_op_property(op, ACCESS_VOLATILE) ||
                    tn_integer_attr_value(tn_op_property(op, ACCESS_ORDERING)) > UNORDERED;
  return is_noticed ? TN_READS | TN_WRITES : 0;
}

static bool verify_atomic_type(const tn_op *op, tn_type type) {
  uint64_t bits = 0;
  if (is_integer(type) || is_pointer(type) || is_llvm_float(type)) {
    data_layout layout = layout_around(op);
    bits = bit_size(&layout, type);
  }
  return (bits >= 8 && is_power_of_two(bits)) ||
         tn_op_error(op, "unsupported type '%s' for atomic access", tn_type_text(type));
}

static bool verify_access(const tn_op *op, const tn_value *value, int64_t forbidden) {
  int64_t ordering = tn_integer_attr_value(tn_op_property(op, ACCESS_ORDERING));
  if (ordering == NOT_ATOMIC)
    return !tn_op_property(op, ACCESS_SCOPE) ||
           tn_op_error(op, "expected syncscope to be null for non-atomic access");
  if (ordering == forbidden || ordering == ACQUIRE_RELEASE)
    return tn_op_error(op, "unsupported ordering '%s'",
                       ordering == ACQUIRE   ? "acquire"
                       : ordering == RELEASE ? "release"
                                             : "acq_rel");
  return verify_atomic_type(op, tn_value_type(value)) &&
         (tn_op_property(op, ACCESS_ALIGNMENT) ||
          tn_op_error(op, "expected alignment for atomic access"));
}

static bool verify_load(tn_op *op) {
  enum { LOAD_DEREFERENCEABLE = ACCESS_ALIGNMENT + 1 };
  return verify_access(op, tn_op_result(op, 0), RELEASE) &&
         (!tn_op_property(op, LOAD_DEREFERENCEABLE) || verify_dereferenceable(op));
}

static bool verify_store(tn_op *op) { return verify_access(op, tn_op_operand(op, 0), ACQUIRE); }

static bool verify_monotonic(const tn_op *op, const char *ordering) {
  return case_of(tn_op_attr(op, ordering)) >= MONOTONIC ||
         tn_op_error(op, "ordering must be at least 'monotonic'");
}

static bool verify_update(tn_op *op) {
  enum { EXCHANGE, FLOAT_ADD = 11, FLOAT_MIN = 14, FLOAT_MAXIMUM = 19 };
  int64_t operation = case_of(tn_op_attr(op, "bin_op"));
  tn_type type = tn_op_result_type(op, 0);
  uint32_t width = tn_type_width(type);
  if ((operation >= FLOAT_ADD && operation <= FLOAT_MIN) || operation >= FLOAT_MAXIMUM) {
    if (is_scalable(type) || !is_llvm_float(tn_type_element(type)))
      return tn_op_error(op, "expected a floating point type, or a fixed vector of one");
  } else if (operation == EXCHANGE) {
    if (!verify_atomic_type(op, type))
      return false;
  } else if (!is_integer(type) || width < 8 || width > 64 || !is_power_of_two(width)) {
    return tn_op_error(op, "expected LLVM IR integer type");
  }
  return verify_monotonic(op, "ordering");
}

static bool verify_exchange(tn_op *op) {
  int64_t on_failure = case_of(tn_op_attr(op, "failure_ordering"));
  return verify_atomic_type(op, tn_op_operand_type(op, 1)) &&
         verify_monotonic(op, "success_ordering") && verify_monotonic(op, "failure_ordering") &&
         ((on_failure != RELEASE && on_failure != ACQUIRE_RELEASE) ||
          tn_op_error(op, "failure ordering cannot be 'release' or 'acq_rel'"));
}

static bool verify_fence(tn_op *op) {
  return case_of(tn_op_attr(op, "ordering")) > MONOTONIC ||
         tn_op_error(op, "can be given only acquire, release, acq_rel, and seq_cst orderings");
}

const tn_view_interface first_operand_view = {.size = sizeof(tn_view_interface), .source = 0};

#define ACCESS_ATTRS                                                                               \
  "volatile_: unit, ordering: Ordering = not_atomic, syncscope: string?, alignment: i64?, "
#define VOLATILE "(`volatile` $volatile_^)? "
#define SCOPE "(`syncscope` `(` $syncscope^ `)`)? "
#define ATOMIC "(`atomic` " SCOPE "$ordering^)? "
#define INVARIANT_GROUP "(`invariant_group` $invariantGroup^)? "

const tn_op_def memory_ops[] = {
    {"load", "addr: pointer", "res: loadable",
     ACCESS_ATTRS "dereferenceable: #llvm.dereferenceable?, nontemporal: unit, invariant: unit, "
                  "invariantGroup: unit, " ALIASING_ATTRS,
     .format = VOLATILE "$addr " ATOMIC "(`invariant` $invariant^)? " INVARIANT_GROUP
                        "(`dereferenceable` `` $dereferenceable^)? "
                        "attr-dict `:` type($addr) `->` type($res)",
     .effects = "read(addr)", .extra_effects = ordering_effects, .verify = verify_load,
     .interfaces = INTERFACES({TN_ACCESS_INTERFACE, &load_access})},
    {"store", "value: loadable, addr: pointer",
     .attributes = ACCESS_ATTRS "nontemporal: unit, invariantGroup: unit, " ALIASING_ATTRS,
     .format = VOLATILE "$value `,` $addr " ATOMIC INVARIANT_GROUP
                        "attr-dict `:` type($value) `,` type($addr)",
     .effects = "write(addr)", .extra_effects = ordering_effects, .verify = verify_store,
     .interfaces = INTERFACES({TN_ACCESS_INTERFACE, &store_access})},
    {"alloca", "arraySize: signless", "res: pointer",
     "elem_type: type, alignment: i64?, inalloca: unit",
     .format = "(`inalloca` $inalloca^)? $arraySize `x` $elem_type attr-dict `` "
               "custom<ZeroAlignment>() `:` functional-type($arraySize, $res)",
     .effects = "allocate(res)", .verify = verify_alloca,
     .interfaces = INTERFACES({TN_SLOT_INTERFACE, &alloca_slot})},
    {"getelementptr", "base: pointers, dynamicIndices: integers...", "res: pointers",
     "rawConstantIndices: dense_array<i32>, elem_type: type, noWrapFlags: NoWrap = none",
     .format = "($noWrapFlags^)? $base `[` custom<Indices>($dynamicIndices, $rawConstantIndices) "
               "`]`" FUNCTIONAL_TYPE " `,` $elem_type",
     .traits = TN_PURE, .verify = verify_gep, .fold = fold_gep,
     .interfaces =
         INTERFACES({TN_ACCESS_INTERFACE, &gep_access}, {TN_VIEW_INTERFACE, &first_operand_view})},
    {"atomicrmw", "ptr: pointer, val: T", "res: T",
     "bin_op: AtomicOperation, ordering: Ordering, syncscope: string?, alignment: i64?, "
     "volatile_: unit, " ALIASING_ATTRS,
     .where = "T: llvm_type",
     .format = VOLATILE "$bin_op $ptr `,` $val " SCOPE
                        "$ordering attr-dict `:` type($ptr) `,` type($val)",
     .verify = verify_update},
    {"cmpxchg", "ptr: pointer, cmp: T, val: T", "res: with_flag(T)",
     "success_ordering: Ordering, failure_ordering: Ordering, syncscope: string?, alignment: i64?, "
     "weak: unit, volatile_: unit, " ALIASING_ATTRS,
     .where = "T: signless | pointer",
     .format = "(`weak` $weak^)? " VOLATILE "$ptr `,` $cmp `,` $val " SCOPE
               "$success_ordering $failure_ordering attr-dict `:` type($ptr) `,` type($val)",
     .verify = verify_exchange},
    {"fence", .attributes = "ordering: Ordering, syncscope: string?",
     .format = SCOPE "$ordering attr-dict", .verify = verify_fence},
    {"va_arg", "arg: pointer", "res: llvm_type", .format = "$arg" FUNCTIONAL_TYPE},
    {0},
};
