// The ops that read and write memory: load, store, copy, prefetch, atomics and DMA.
#include "memref.h"

// Checks that `index_count` indices address the memref at `operand`.
static bool verify_index_count(const tn_op *op, size_t operand, size_t index_count) {
  tn_type type = tn_op_operand_type(op, operand);
  return index_count == rank_of(type) ||
         tn_op_error(op, "needs %zu indices for '%s', but has %zu", rank_of(type),
                     tn_type_text(type), index_count);
}

// For the ops whose operands are a memref and its indices, and those that have a value first.
static bool verify_load(tn_op *op) {
  return verify_index_count(op, 0, tn_op_operands(op).count - 1);
}

static bool verify_store(tn_op *op) {
  return verify_index_count(op, 1, tn_op_operands(op).count - 2);
}

// Every element of a constant global that is a splat is the same.
static bool fold_load(tn_op *op, const tn_attr *constants, tn_folded *results) {
  (void)constants;
  tn_op *address = defined_by(tn_op_operand(op, 0), "memref.get_global");
  tn_op *global = address ? tn_symbol_resolve(address, tn_op_attr(address, "name")) : NULL;
  if (!global || !tn_op_attr(global, "constant"))
    return false;
  results->constant = tn_splat_value(tn_op_attr(global, "initial_value"));
  return results->constant != NULL;
}

static bool verify_copy(tn_op *op) {
  tn_type source = tn_op_operand_type(op, 0), target = tn_op_operand_type(op, 1);
  if (tn_type_element(source) != tn_type_element(target) || !may_have_same_shape(source, target))
    return tn_op_error(op, "needs one shape and one element type, but has '%s' and '%s'",
                       tn_type_text(source), tn_type_text(target));
  return true;
}

// ---- prefetch

static bool parse_choice(tn_parser *parser, const char *field, const char *yes, const char *no) {
  if (!tn_expect(parser, ","))
    return false;
  bool is_yes = tn_accept(parser, yes);
  if (!is_yes && !tn_accept(parser, no))
    return tn_parser_error(parser, "expected '%s' or '%s'", no, yes);
  tn_parser_set_attr(parser, field, tn_bool_attr(tn_parser_context(parser), is_yes));
  return true;
}

static bool parse_prefetch(tn_parser *parser) {
  return tn_parse_operand(parser, "memref") && parse_subscripts(parser, "indices") &&
         parse_choice(parser, "isWrite", "write", "read") && tn_expect(parser, ",") &&
         tn_expect(parser, "locality") && tn_expect(parser, "<") &&
         tn_parse_field(parser, "localityHint") && tn_expect(parser, ">") &&
         parse_choice(parser, "isDataCache", "data", "instr") && tn_parse_attr_dict(parser) &&
         tn_expect(parser, ":") && parse_type_of(parser, "memref");
}

static void print_prefetch(tn_printer *printer, tn_op *op) {
  print_subscripted(printer, tn_op_operand(op, 0), tn_op_group(op, "indices"));
  tn_print(printer, tn_integer_attr_value(tn_op_attr(op, "isWrite")) ? ", write" : ", read");
  tn_print(printer, ", locality<");
  tn_print_integer(printer, tn_integer_attr_value(tn_op_attr(op, "localityHint")));
  tn_print(printer, tn_integer_attr_value(tn_op_attr(op, "isDataCache")) ? ">, data" : ">, instr");
  tn_print_attr_dict(printer, "isWrite localityHint isDataCache");
  tn_print(printer, " : ");
  tn_print_type(printer, tn_op_operand_type(op, 0));
}

static bool verify_prefetch(tn_op *op) {
  if (tn_integer_attr_unsigned(tn_op_attr(op, "localityHint")) > 3)
    return tn_op_error(op, "needs a locality from 0 to 3");
  return verify_load(op);
}

// ---- Atomics

static bool verify_atomic(tn_op *op) {
  // By the position of each case of AtomicKind: takes a float, an integer, or any.
  static const char operand_class[] = "fiiaffiiffiifiii";
  char needed = operand_class[tn_integer_attr_value(tn_op_attr(op, "kind"))];
  bool is_float = tn_type_kind_of(tn_op_result_type(op, 0)) == TN_TYPE_FLOAT;
  if (needed == (is_float ? 'i' : 'f'))
    return tn_op_error(op, "is of a kind that needs %s, not '%s'",
                       is_float ? "an integer" : "a float", tn_type_text(tn_op_result_type(op, 0)));
  return verify_store(op);
}

static bool verify_generic_atomic(tn_op *op) {
  tn_block *body = tn_op_body(op, 0);
  tn_values arguments = tn_block_arguments(body);
  tn_type type = tn_op_result_type(op, 0);
  if (arguments.count != 1 || tn_value_type(arguments.items[0]) != type)
    return tn_op_error(op, "needs its body to have one argument, of type '%s'", tn_type_text(type));
  if (tn_op_operand_type(tn_block_last_op(body), 0) != type)
    return tn_op_error(tn_block_last_op(body), "needs a value of type '%s'", tn_type_text(type));
  TN_FOR_EACH_NESTED (inner, op)
    if (tn_kind_is_defined(tn_op_kind(inner)) && !tn_op_has(inner, TN_RECURSIVE_EFFECTS) &&
        tn_op_effects(inner))
      return tn_op_error(inner, "has effects, so it cannot be in a 'memref.generic_atomic_rmw', "
                                "whose body may run many times");
  return true;
}

// ---- DMA
//
// The operands of dma_start are the source, the target, the number of elements and the tag, each
// memref followed by its indices, and perhaps a stride and the number of elements in each.

enum { DMA_SOURCE, DMA_TARGET, DMA_TAG, DMA_MEMREF_COUNT, DMA_STRIDE_OPERANDS = 2 };

static bool parse_dma_operands(tn_parser *parser, size_t positions[DMA_MEMREF_COUNT]) {
  for (size_t i = 0; i < DMA_MEMREF_COUNT; i++) {
    if (i == DMA_TAG && !(tn_expect(parser, ",") && tn_parse_operand(parser, "values")))
      return false;
    positions[i] = tn_parser_operand_count(parser, "values");
    if ((i && !tn_expect(parser, ",")) || !tn_parse_operand(parser, "values") ||
        !parse_subscripts(parser, "values"))
      return false;
  }
  return !tn_accept(parser, ",") || (tn_parse_operand(parser, "values") && tn_expect(parser, ",") &&
                                     tn_parse_operand(parser, "values"));
}

static bool parse_dma_start(tn_parser *parser) {
  size_t positions[DMA_MEMREF_COUNT], next = 0;
  if (!parse_dma_operands(parser, positions) || !tn_parse_attr_dict(parser))
    return false;
  for (size_t i = 0; i < tn_parser_operand_count(parser, "values"); i++) {
    if (next == DMA_MEMREF_COUNT || i != positions[next])
      tn_parser_add_type(parser, "values", tn_index_type(tn_parser_context(parser)));
    else if (!tn_expect(parser, next++ ? "," : ":") || !parse_type_of(parser, "values"))
      return false;
  }
  return true;
}

static void print_dma_start(tn_printer *printer, tn_op *op) {
  tn_values operands = tn_op_operands(op);
  tn_value *memrefs[DMA_MEMREF_COUNT];
  size_t count = 0;
  for (size_t i = 0; i < operands.count; i++) {
    tn_value *operand = operands.items[i];
    tn_type type = tn_value_type(operand);
    tn_print(printer, i ? "," : "");
    if (tn_type_is_shaped(type)) {
      print_subscripted(printer, operand, (tn_values){operands.items + i + 1, rank_of(type)});
      memrefs[count++] = operand;
      i += rank_of(type);
    } else {
      tn_print(printer, " ");
      tn_print_value(printer, operand);
    }
  }
  tn_print_attr_dict(printer, "");
  tn_print(printer, " : ");
  tn_print_value_types(printer, (tn_values){memrefs, count});
}

static bool verify_dma_operands(const tn_op *op, size_t *position, size_t count,
                                tn_type_kind kind) {
  for (; count; count--, ++*position)
    if (*position == tn_op_operands(op).count ||
        tn_type_kind_of(tn_op_operand_type(op, *position)) != kind)
      return tn_op_error(op, "needs %s as operand #%zu; each memref is followed by its indices",
                         kind == TN_TYPE_INDEX ? "an index" : "a ranked memref", *position);
  return true;
}

static bool verify_dma_start(tn_op *op) {
  size_t position = 0;
  for (size_t i = 0; i < DMA_MEMREF_COUNT; i++) {
    if (!verify_dma_operands(op, &position, 1, TN_TYPE_MEMREF))
      return false;
    size_t indices = rank_of(tn_op_operand_type(op, position - 1)) + (i == DMA_TARGET);
    if (!verify_dma_operands(op, &position, indices, TN_TYPE_INDEX))
      return false;
  }
  size_t rest = tn_op_operands(op).count - position;
  if (rest != 0 && rest != DMA_STRIDE_OPERANDS)
    return tn_op_error(op, "needs a stride and its element count after the tag, or nothing");
  return verify_dma_operands(op, &position, rest, TN_TYPE_INDEX);
}

static bool verify_dma_wait(tn_op *op) {
  return verify_index_count(op, 0, tn_op_group(op, "indices").count);
}

#define ACCESS_ATTRIBUTES "nontemporal: bool? = false, alignment: alignment?"

const tn_op_def access_ops[] = {
    {.name = "load",
     .operands = "memref: M, indices: index...",
     .results = "result: element(M)",
     .where = "M: memref",
     .attributes = ACCESS_ATTRIBUTES,
     .format = "$memref `[` $indices `]` attr-dict `:` type($memref)",
     .effects = "read(memref)",
     .verify = verify_load,
     .fold = fold_load,
     .interfaces = load_interfaces},
    {.name = "store",
     .operands = "value: element(M), memref: M, indices: index...",
     .where = "M: memref",
     .attributes = ACCESS_ATTRIBUTES,
     .format = "$value `,` $memref `[` $indices `]` attr-dict `:` type($memref)",
     .effects = "write(memref)",
     .verify = verify_store,
     .interfaces = store_interfaces},
    {.name = "copy",
     .operands = "source: any_memref, target: any_memref",
     .format = "$source `,` $target attr-dict `:` type($source) `to` type($target)",
     .effects = "read(source), write(target)",
     .verify = verify_copy},
    {.name = "prefetch",
     .operands = "memref: memref, indices: index...",
     .attributes = "isWrite: bool, localityHint: i32, isDataCache: bool",
     .effects = "write(memref)", // so that it is neither dropped nor moved
     .parse = parse_prefetch,
     .print = print_prefetch,
     .verify = verify_prefetch},
    {.name = "atomic_rmw",
     .operands = "value: element(M), memref: M, indices: index...",
     .results = "result: element(M)",
     .where = "M: memref<signless | float>",
     .attributes = "kind: AtomicKind",
     .format = "$kind $value `,` $memref `[` $indices `]` attr-dict `:` "
               "`(` type($value) `,` type($memref) `)` `->` type($result)",
     .effects = "read(memref), write(memref)",
     .verify = verify_atomic},
    {.name = "generic_atomic_rmw",
     .operands = "memref: M, indices: index...",
     .results = "result: element(M)",
     .where = "M: memref<signless | float>",
     .regions = "body: block ends memref.atomic_yield",
     .format = "$memref `[` $indices `]` `:` type($memref) $body attr-dict",
     .effects = "read(memref), write(memref)",
     .verify = verify_generic_atomic},
    {.name = "atomic_yield",
     .operands = "value: any",
     .format = "$value attr-dict `:` type($value)",
     .traits = TN_PURE | TN_TERMINATOR | TN_RETURN_LIKE,
     .parents = "memref.generic_atomic_rmw"},
    {.name = "dma_start",
     .operands = "values: any...",
     .parse = parse_dma_start,
     .print = print_dma_start,
     .verify = verify_dma_start},
    {.name = "dma_wait",
     .operands = "tag: memref, indices: index..., count: index",
     .format = "$tag `[` $indices `]` `,` $count attr-dict `:` type($tag)",
     .verify = verify_dma_wait},
    {0},
};

// ---- Patterns
//
// These edit in place, which keeps the op's attributes.

static bool bypass_casts(tn_rewriter *rewriter, tn_op *op, const void *data) {
  (void)data;
  bool changed = false;
  for (size_t i = 0; i < tn_op_operands(op).count; i++) {
    tn_value *operand = tn_op_operand(op, i), *source = skip_cast(operand);
    // What a store writes keeps its type, even if it is a memref.
    if (source != operand && (i > 0 || !tn_op_is(op, "memref.store"))) {
      tn_set_operand(rewriter, op, i, source);
      changed = true;
    }
  }
  return changed;
}

static bool bypass_copied_casts(tn_rewriter *rewriter, tn_op *op, const void *data) {
  (void)data;
  tn_value *source = skip_forgetful_cast(tn_op_operand(op, 0));
  tn_value *target = skip_forgetful_cast(tn_op_operand(op, 1));
  if (source == tn_op_operand(op, 0) && target == tn_op_operand(op, 1))
    return false;
  if (!may_have_same_shape(tn_value_type(source), tn_value_type(target)))
    return tn_decline(rewriter, "without the casts, the shapes are known to differ");
  tn_set_operands(rewriter, op, TN_VALUES(source, target));
  return true;
}

const tn_pattern_def access_patterns[] = {
    TN_PATTERN("access-before-cast", .rewrite = bypass_casts,
               .root = "memref.load memref.store memref.prefetch memref.atomic_rmw memref.dealloc "
                       "memref.dma_start memref.dma_wait"),
    TN_PATTERN("copy-before-cast", .root = "memref.copy", .rewrite = bypass_copied_casts),
    {0},
};
