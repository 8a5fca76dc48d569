// Turning an alloca into values. An access may have another type than the slot, if it is no wider.
#include "slots.h"

// ---- The slot

static bool has_padding(const data_layout *layout, tn_type type) {
  uint64_t bits = bit_size(layout, type);
  if (!is_aggregate(type) || bits == UNSIZED)
    return bits != 8 * allocated_size(layout, type);
  if (type_is(type, LLVM_ARRAY))
    return has_padding(layout, member_type(type, 0));
  for (uint64_t i = 0; i < member_count(type); i++) {
    if (has_padding(layout, member_type(type, i)))
      return true;
    bits -= bit_size(layout, member_type(type, i));
  }
  return bits;
}

// A value has no padding, so a slot whose padding matters, as in a C union, is taken as bytes.
tn_type content_type(const tn_op *slot) {
  tn_type type = slot_type(slot);
  uint32_t width = tn_type_width(type);
  if (!is_loadable(type))
    return NULL;
  if (is_pointer(type) || (width >= 8 && is_power_of_two(width)) || !passes_bytes_through(slot))
    return type;
  data_layout layout = layout_around(slot);
  uint64_t size = allocated_size(&layout, type);
  if (size == UNSIZED || !has_padding(&layout, type))
    return type;
  return array_type(tn_integer_type(tn_type_context(type), 8), size);
}

tn_value *create_initial_content(tn_rewriter *rewriter, const tn_op *slot) {
  return create_undefined(rewriter, content_type(slot));
}

// ---- Reinterpreting bits

static bool is_bits(const data_layout *layout, tn_type type) {
  enum { WIDEST_INTEGER = 1 << 23 };
  uint64_t bits = bit_size(layout, type);
  return !is_aggregate(type) && !(is_vector(type) && is_pointer(tn_type_element(type))) && bits &&
         bits <= WIDEST_INTEGER;
}

// Whether a value of the type `part` can be cut from, or put into, the start of a `whole`.
static bool fits_within(const tn_op *op, tn_type part, tn_type whole) {
  if (part == whole)
    return true;
  data_layout layout = layout_around(op);
  if (!is_bits(&layout, part) || !is_bits(&layout, whole))
    return false;
  uint64_t part_bits = bit_size(&layout, part), whole_bits = bit_size(&layout, whole);
  return is_pointer(part) && is_pointer(whole) ? part_bits == whole_bits : part_bits <= whole_bits;
}

static tn_value *cast(tn_rewriter *rewriter, const char *name, tn_value *value, tn_type type) {
  if (tn_value_type(value) == type)
    return value;
  return TN_CREATE_VALUE(rewriter, name, .operands = TN_VALUES(value), .results = TN_TYPES(type));
}

static tn_value *combine(tn_rewriter *rewriter, const char *name, tn_value *a, tn_value *b) {
  return TN_CREATE_VALUE(rewriter, name, .operands = TN_VALUES(a, b));
}

static tn_type integer_like(const data_layout *layout, tn_type type) {
  return tn_integer_type(tn_type_context(type), (uint32_t)bit_size(layout, type));
}

static tn_value *to_integer(tn_rewriter *rewriter, const data_layout *layout, tn_value *value) {
  tn_type type = tn_value_type(value);
  return cast(rewriter, is_pointer(type) ? "llvm.ptrtoint" : "llvm.bitcast", value,
              integer_like(layout, type));
}

static tn_value *from_integer(tn_rewriter *rewriter, tn_value *value, tn_type type) {
  return cast(rewriter, is_pointer(type) ? "llvm.inttoptr" : "llvm.bitcast", value, type);
}

// How far above the lowest bit of a `whole` the `part` at its address lies.
static int64_t shift_of(const data_layout *layout, tn_type part, tn_type whole) {
  return is_big_endian(layout)
             ? (int64_t)(8 * (stored_size(layout, whole) - stored_size(layout, part)))
             : 0;
}

static tn_value *shifted(tn_rewriter *rewriter, const char *name, tn_value *value, int64_t shift) {
  return shift
             ? combine(rewriter, name, value, create_integer(rewriter, tn_value_type(value), shift))
             : value;
}

static tn_value *extract(tn_rewriter *rewriter, const data_layout *layout, tn_value *whole,
                         tn_type type) {
  int64_t shift = shift_of(layout, type, tn_value_type(whole));
  tn_value *bits = shifted(rewriter, "llvm.lshr", to_integer(rewriter, layout, whole), shift);
  return from_integer(rewriter, cast(rewriter, "llvm.trunc", bits, integer_like(layout, type)),
                      type);
}

static tn_value *insert(tn_rewriter *rewriter, const data_layout *layout, tn_value *part,
                        tn_value *whole) {
  tn_type type = tn_value_type(whole), wide = integer_like(layout, type);
  tn_type narrow = integer_like(layout, tn_value_type(part));
  int64_t shift = shift_of(layout, narrow, type);
  tn_value *old_bits = to_integer(rewriter, layout, whole);
  tn_value *new_bits = cast(rewriter, "llvm.zext", to_integer(rewriter, layout, part), wide);
  new_bits = shifted(rewriter, "llvm.shl", new_bits, shift);
  tn_attr mask = tn_compute(TN_RESIZE_UNSIGNED, TN_ATTRS(tn_integer_attr(narrow, -1)), wide);
  mask = tn_compute(TN_SHIFT_LEFT, TN_ATTRS(mask, tn_integer_attr(wide, shift)), wide);
  mask = tn_compute(TN_XOR, TN_ATTRS(mask, tn_integer_attr(wide, -1)), wide);
  tn_value *kept = combine(rewriter, "llvm.and", old_bits, create_constant(rewriter, mask, wide));
  return from_integer(rewriter, combine(rewriter, "llvm.or", kept, new_bits), type);
}

// ---- Loads and stores

tn_access classify_load(const tn_op *op, size_t operand, tn_type type) {
  (void)operand;
  bool is_plain =
      !tn_op_property(op, ACCESS_VOLATILE) && fits_within(op, tn_op_result_type(op, 0), type);
  return is_plain ? TN_ACCESS_READ : TN_ACCESS_OTHER;
}

tn_value *promote_load(tn_rewriter *rewriter, const tn_op *op, size_t operand, tn_type type,
                       tn_value *content) {
  (void)operand;
  if (tn_op_result_type(op, 0) == type)
    return content;
  data_layout layout = layout_around(op);
  return extract(rewriter, &layout, content, tn_op_result_type(op, 0));
}

tn_access classify_store(const tn_op *op, size_t operand, tn_type type) {
  tn_type stored = tn_op_operand_type(op, 0);
  if (operand == 0 || tn_op_property(op, ACCESS_VOLATILE) || !fits_within(op, stored, type))
    return TN_ACCESS_OTHER;
  return fits_within(op, type, stored) ? TN_ACCESS_WRITE : TN_ACCESS_UPDATE;
}

tn_value *promote_store(tn_rewriter *rewriter, const tn_op *op, size_t operand, tn_type type,
                        tn_value *content) {
  (void)operand;
  tn_value *stored = tn_op_operand(op, 0);
  if (tn_value_type(stored) == type)
    return stored;
  data_layout layout = layout_around(op);
  return content ? insert(rewriter, &layout, stored, content)
                 : extract(rewriter, &layout, stored, type);
}

// ---- memcpy and memset

static bool covers(const tn_op *op, tn_type type) {
  data_layout layout = layout_around(op);
  uint64_t length = bulk_length(op);
  return length != UNSIZED && length == stored_size(&layout, type);
}

tn_access classify_copy(const tn_op *op, size_t operand, tn_type type) {
  if (!covers(op, type))
    return TN_ACCESS_OTHER;
  return operand == BULK_TARGET ? TN_ACCESS_WRITE : TN_ACCESS_READ;
}

// Unlike a load or a store, memcpy takes any address unless it says otherwise.
tn_value *promote_copy(tn_rewriter *rewriter, const tn_op *op, size_t operand, tn_type type,
                       tn_value *content) {
  size_t other = other_end(operand);
  tn_value *address = tn_op_operand(op, other);
  tn_attr promised = argument_attr(op, other, "llvm.align");
  int64_t alignment = tn_attr_is(promised, TN_ATTR_INTEGER) ? tn_integer_attr_value(promised) : 1;
  tn_settings attrs = TN_SETTINGS({"alignment", integer_attr(tn_op_context(op), 64, alignment)});
  if (operand == BULK_TARGET)
    return TN_CREATE_VALUE(rewriter, "llvm.load", .operands = TN_VALUES(address),
                           .results = TN_TYPES(type), .attrs = attrs);
  TN_CREATE(rewriter, "llvm.store", .operands = TN_VALUES(content, address), .attrs = attrs);
  return NULL;
}

static bool fills_with_zero(const tn_op *op) {
  int64_t byte = 0;
  return constant_integer(tn_op_operand(op, BULK_SOURCE), &byte) && byte == 0;
}

tn_access classify_fill(const tn_op *op, size_t operand, tn_type type) {
  (void)operand;
  uint32_t width = tn_type_width(type);
  bool can_fill = (width && width % 8 == 0) || fills_with_zero(op);
  return can_fill && covers(op, type) ? TN_ACCESS_WRITE : TN_ACCESS_OTHER;
}

// The integer of `type` that has `byte` in each of its bytes.
static tn_attr repeated(tn_type type, uint8_t byte) {
  size_t count = (tn_type_width(type) + 63) / 64;
  uint64_t *words = tn_allocate(count, sizeof *words);
  memset(words, byte, count * sizeof *words);
  tn_attr number = tn_number_attr(type, words);
  tn_free(words);
  return number;
}

tn_value *promote_fill(tn_rewriter *rewriter, const tn_op *op, size_t operand, tn_type type,
                       tn_value *content) {
  (void)operand;
  (void)content;
  if (!tn_type_width(type))
    return TN_CREATE_VALUE(rewriter, "llvm.mlir.zero", .results = TN_TYPES(type));
  tn_value *byte = tn_op_operand(op, BULK_SOURCE);
  int64_t known = 0;
  if (constant_integer(byte, &known))
    return create_constant(rewriter, repeated(type, (uint8_t)known), type);
  tn_type integer = tn_integer_type(tn_op_context(op), tn_type_width(type));
  tn_value *bits = cast(rewriter, "llvm.zext", byte, integer);
  if (bits != byte)
    bits = combine(rewriter, "llvm.mul", bits,
                   create_constant(rewriter, repeated(integer, 1), integer));
  return from_integer(rewriter, bits, type);
}

// ---- Ops that leave the content alone

tn_access classify_gep(const tn_op *op, size_t operand, tn_type type) {
  tn_integers indices = gep_indices(op);
  TN_FOR_EACH (index, indices)
    if (*index)
      return TN_ACCESS_OTHER;
  return classify_forward(op, operand, type);
}

tn_access classify_forward(const tn_op *op, size_t operand, tn_type type) {
  (void)operand;
  (void)type;
  return is_pointer(tn_op_result_type(op, 0)) ? TN_ACCESS_FORWARD : TN_ACCESS_OTHER;
}

#define ALWAYS(name, access)                                                                       \
  tn_access name(const tn_op *op, size_t operand, tn_type type) {                                  \
    (void)op;                                                                                      \
    (void)operand;                                                                                 \
    (void)type;                                                                                    \
    return access;                                                                                 \
  }

ALWAYS(classify_marker, TN_ACCESS_MARK)
ALWAYS(classify_declare, TN_ACCESS_DESCRIBE)
ALWAYS(classify_mention, TN_ACCESS_MENTION)

tn_value *promote_description(tn_rewriter *rewriter, const tn_op *op, size_t operand, tn_type type,
                              tn_value *content) {
  (void)type;
  tn_op *next = tn_get_insertion(rewriter).before;
  if (tn_op_is(next, "llvm.landingpad")) // which must stay first in its block
    tn_insert_after(rewriter, next);
  tn_value *value = content ? content : create_undefined(rewriter, tn_op_operand_type(op, operand));
  tn_op *made =
      TN_CREATE(rewriter, "llvm.intr.dbg.value", .operands = TN_VALUES(value), .attrs_from = op);
  tn_set_location(rewriter, made, tn_op_location(op));
  return NULL;
}
