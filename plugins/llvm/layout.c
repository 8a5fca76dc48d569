// The dlti dialect is not bundled, so a module's layout is read from the text of its attribute,
// once, into rows of integers that the context keeps.
#include "layout.h"

#include <ctype.h>
#include <stdlib.h>

enum { ROW_SUBJECT, ROW_KEY, ROW_BITS, ROW_ALIGNMENT, ROW_LENGTH };
enum { OF_INTEGER, OF_FLOAT, OF_POINTER, OF_BIG_ENDIAN };

// ---- Reading the specification

// Reads the type that starts at `text` into a row. False if no layout is kept for such a type.
static bool read_subject(const char *text, int64_t *row) {
  static const char pointer[] = "!llvm.ptr";
  if (strncmp(text, pointer, strlen(pointer)) == 0) {
    text += strlen(pointer);
    row[ROW_SUBJECT] = OF_POINTER;
    row[ROW_KEY] = *text == '<' ? strtoll(text + 1, NULL, 10) : 0;
    return true;
  }
  if ((*text != 'i' && *text != 'f') || !isdigit((unsigned char)text[1]))
    return false;
  row[ROW_SUBJECT] = *text == 'i' ? OF_INTEGER : OF_FLOAT;
  row[ROW_KEY] = row[ROW_BITS] = strtoll(text + 1, NULL, 10);
  return true;
}

// `numbers` follows `dense<`: an alignment, which for a pointer comes after its size.
static void read_numbers(const char *numbers, int64_t *row) {
  char *end = NULL;
  row[ROW_ALIGNMENT] = strtoll(numbers + strspn(numbers, "[ "), &end, 10);
  if (row[ROW_SUBJECT] != OF_POINTER)
    return;
  row[ROW_BITS] = row[ROW_ALIGNMENT];
  if (*end == ',')
    row[ROW_ALIGNMENT] = strtoll(end + 1, NULL, 10);
}

// The start of the key of the entry whose value is at `value`: `KEY = value` or `<KEY, value`.
static const char *key_before(const char *start, const char *value) {
  const char *at = value;
  while (at > start && (isspace((unsigned char)at[-1]) || at[-1] == '=' || at[-1] == ','))
    at--;
  if (at > start && at[-1] == '>')
    while (at > start && *--at != '<')
      ;
  while (at > start && (isalnum((unsigned char)at[-1]) || at[-1] == '.' || at[-1] == '!'))
    at--;
  return at;
}

typedef TN_VECTOR(int64_t) row_list;

static void add_row(row_list *rows, const int64_t *row) {
  bool is_usable =
      row[ROW_SUBJECT] == OF_BIG_ENDIAN || (row[ROW_ALIGNMENT] >= 8 && row[ROW_BITS] > 0);
  for (size_t i = 0; is_usable && i < ROW_LENGTH; i++)
    TN_PUSH(*rows, row[i]);
}

static void read_entries(const char *text, row_list *rows) {
  static const char dense[] = "dense<";
  for (const char *at = text; (at = strstr(at, dense)); at++) {
    int64_t row[ROW_LENGTH] = {0};
    if (!read_subject(key_before(text, at), row))
      continue;
    read_numbers(at + strlen(dense), row);
    add_row(rows, row);
  }
  if (strstr(text, "\"big\""))
    add_row(rows, (const int64_t[ROW_LENGTH]){OF_BIG_ENDIAN});
}

// One of the parts between the hyphens of LLVM's string: `E`, `i64:64`, `f80:128` or `p1:32:32`.
static void read_part(const char *part, row_list *rows) {
  static const char letters[] = {
      [OF_INTEGER] = 'i', [OF_FLOAT] = 'f', [OF_POINTER] = 'p', [OF_BIG_ENDIAN] = 'E'};
  const char *letter = memchr(letters, *part, sizeof letters);
  if (!letter)
    return;
  int64_t key = strtoll(part + strcspn(part, "0123456789:-"), NULL, 10);
  int64_t row[ROW_LENGTH] = {letter - letters, key, key};
  for (size_t i = *part == 'p' ? ROW_BITS : ROW_ALIGNMENT; i < ROW_LENGTH; i++) {
    part += strcspn(part, ":-");
    row[i] = *part == ':' ? strtoll(++part, NULL, 10) : 0;
  }
  add_row(rows, row);
}

// What the string leaves unsaid about integers has LLVM's defaults, whose rows come last.
static void read_string(const char *text, row_list *rows) {
  const char *const texts[] = {text, "i8:8-i16:16-i32:32-i64:32"};
  for (size_t i = 0; i < TN_COUNT(texts); i++)
    for (const char *part = texts[i]; *part; part += strspn(part, "-")) {
      read_part(part, rows);
      part += strcspn(part, "-");
    }
}

static tn_attr read_specification(tn_attr specification) {
  row_list rows = {0};
  if (tn_attr_is(specification, TN_ATTR_STRING))
    read_string(tn_string_attr_value(specification).data, &rows);
  else if (tn_attr_kind_of(specification) >= TN_ATTR_DIALECT)
    read_entries(tn_attr_text(specification), &rows);
  tn_attr kept = dense_array(tn_attr_context(specification), 64, TN_AS(tn_integers, rows));
  TN_RELEASE(rows);
  return kept;
}

// mlir-translate gives LLVM the string if there are both.
static tn_attr specification_in(tn_attr attrs) {
  tn_attr string = tn_dictionary_attr_get(attrs, "llvm.data_layout");
  return string ? string : tn_dictionary_attr_get(attrs, "dlti.dl_spec");
}

data_layout layout_around(const tn_op *op) {
  tn_attr specification = NULL;
  for (; op && !specification; op = tn_op_parent(op))
    if (tn_op_discardable_attrs(op))
      specification = specification_in(tn_op_discardable_attrs(op));
  if (!specification)
    return (data_layout){0};
  tn_context *context = tn_attr_context(specification);
  tn_attr key = context_key("llvm.layout", specification);
  tn_attr rows = tn_context_bind(context, key, NULL);
  if (!rows)
    rows = tn_context_bind(context, key, read_specification(specification));
  return (data_layout){rows};
}

// ---- Scalars

static tn_integers rows_of(const data_layout *layout) {
  return layout->rows ? tn_dense_array_attr_items(layout->rows) : (tn_integers){0};
}

static const int64_t *row_for(const data_layout *layout, int64_t subject, int64_t key) {
  tn_integers rows = rows_of(layout);
  for (size_t i = 0; i < rows.count; i += ROW_LENGTH)
    if (rows.items[i + ROW_SUBJECT] == subject && rows.items[i + ROW_KEY] == key)
      return rows.items + i;
  return NULL;
}

bool is_big_endian(const data_layout *layout) { return row_for(layout, OF_BIG_ENDIAN, 0); }

static const int64_t *pointer_row(const data_layout *layout, tn_type type) {
  static const int64_t usual[ROW_LENGTH] = {OF_POINTER, 0, 64, 64};
  const int64_t *row = row_for(layout, OF_POINTER, (int64_t)address_space(type));
  row = row ? row : row_for(layout, OF_POINTER, 0);
  return row ? row : usual;
}

// The row of the narrowest integer that is wide enough, or else of the widest.
static const int64_t *integer_row(const data_layout *layout, int64_t width) {
  tn_integers rows = rows_of(layout);
  const int64_t *best = NULL;
  for (size_t i = 0; i < rows.count; i += ROW_LENGTH) {
    const int64_t *row = rows.items + i;
    if (row[ROW_SUBJECT] == OF_INTEGER &&
        (!best || (best[ROW_KEY] < width ? row[ROW_KEY] > best[ROW_KEY]
                                         : row[ROW_KEY] >= width && row[ROW_KEY] < best[ROW_KEY])))
      best = row;
  }
  return best;
}

static uint64_t sum(uint64_t a, uint64_t b) { return a > UNSIZED - b ? UNSIZED : a + b; }

static uint64_t product(uint64_t a, uint64_t b) {
  uint64_t result = 0;
  return __builtin_mul_overflow(a, b, &result) ? UNSIZED : result;
}

static uint64_t aligned(uint64_t size, uint64_t alignment) {
  return sum(size, (alignment - size % alignment) % alignment);
}

// ---- Structs, each laid out once

enum { STRUCT_SIZE, STRUCT_ALIGNMENT, STRUCT_OFFSETS };

static tn_attr lay_out(const data_layout *layout, tn_type type) {
  size_t count = STRUCT_OFFSETS + member_count(type);
  uint64_t *facts = tn_allocate(count, sizeof *facts), most = 1;
  bool is_sized = is_loadable(type) && !is_recursive(type);
  uint64_t end = is_sized ? 0 : UNSIZED;
  for (size_t i = STRUCT_OFFSETS; i < count; i++) {
    tn_type member = member_type(type, i - STRUCT_OFFSETS);
    uint64_t alignment = is_sized && !is_packed(type) ? alignment_of(layout, member) : 1;
    facts[i] = aligned(end, alignment);
    end = is_sized ? sum(facts[i], allocated_size(layout, member)) : UNSIZED;
    most = alignment > most ? alignment : most;
  }
  facts[STRUCT_SIZE] = aligned(end, most);
  facts[STRUCT_ALIGNMENT] = most;
  tn_attr kept = dense_array(tn_type_context(type), 64, (tn_integers){(int64_t *)facts, count});
  tn_free(facts);
  return kept;
}

static const uint64_t *struct_facts(const data_layout *layout, tn_type type) {
  tn_context *context = tn_type_context(type);
  tn_attr subject[] = {tn_type_attr(type), layout->rows};
  tn_attr key = context_key("llvm.offsets",
                            tn_array_attr(context, (tn_attrs){subject, layout->rows ? 2 : 1}));
  tn_attr facts = tn_context_bind(context, key, NULL);
  if (!facts)
    facts = tn_context_bind(context, key, lay_out(layout, type));
  return (const uint64_t *)tn_dense_array_attr_items(facts).items;
}

// ---- Any type

uint64_t bit_size(const data_layout *layout, tn_type type) {
  if (tn_type_width(type))
    return tn_type_width(type);
  if (is_pointer(type))
    return (uint64_t)pointer_row(layout, type)[ROW_BITS];
  if (type_is(type, LLVM_PPC_FP128))
    return 128;
  if (is_llvm_vector(type) && !is_scalable(type))
    return product(member_count(type), bit_size(layout, tn_type_element(type)));
  if (type_is(type, LLVM_ARRAY))
    return product(member_offset(layout, type, member_count(type)), 8);
  return type_is(type, LLVM_STRUCT) ? product(struct_facts(layout, type)[STRUCT_SIZE], 8) : UNSIZED;
}

uint64_t stored_size(const data_layout *layout, tn_type type) {
  uint64_t bits = bit_size(layout, type);
  return bits == UNSIZED ? UNSIZED : aligned(bits, 8) / 8;
}

uint64_t allocated_size(const data_layout *layout, tn_type type) {
  uint64_t size = stored_size(layout, type);
  return is_aggregate(type) ? size : aligned(size, alignment_of(layout, type));
}

uint64_t alignment_of(const data_layout *layout, tn_type type) {
  while (type_is(type, LLVM_ARRAY))
    type = member_type(type, 0);
  if (type_is(type, LLVM_STRUCT))
    return struct_facts(layout, type)[STRUCT_ALIGNMENT];
  uint32_t width = tn_type_width(type);
  const int64_t *row = is_pointer(type)   ? pointer_row(layout, type)
                       : is_integer(type) ? integer_row(layout, width)
                                          : row_for(layout, OF_FLOAT, width);
  if (row)
    return (uint64_t)row[ROW_ALIGNMENT] / 8;
  if (is_integer(type) && width >= 64)
    return 4;
  uint64_t alignment = 1;
  for (uint64_t size = stored_size(layout, type); size != UNSIZED && alignment < size;)
    alignment *= 2;
  return alignment;
}

uint64_t member_offset(const data_layout *layout, tn_type type, uint64_t index) {
  return type_is(type, LLVM_STRUCT) ? struct_facts(layout, type)[STRUCT_OFFSETS + index]
                                    : product(index, allocated_size(layout, member_type(type, 0)));
}

uint64_t member_at(const data_layout *layout, tn_type type, uint64_t offset) {
  uint64_t low = 0, high = member_count(type);
  while (high - low > 1) {
    uint64_t middle = low + (high - low) / 2;
    *(member_offset(layout, type, middle) <= offset ? &low : &high) = middle;
  }
  return low;
}

uint64_t gep_offset(const data_layout *layout, const tn_op *gep) {
  tn_integers indices = gep_indices(gep);
  tn_type type = tn_type_attr_value(tn_op_property(gep, GEP_TYPE));
  uint64_t offset = is_pointer(tn_op_result_type(gep, 0)) ? 0 : UNSIZED;
  for (size_t i = 0, operand = 1; i < indices.count; i++) {
    int64_t index = indices.items[i];
    if ((index == DYNAMIC_INDEX && !constant_integer(tn_op_operand(gep, operand++), &index)) ||
        index < 0)
      return UNSIZED;
    if (index)
      offset = sum(offset, i ? member_offset(layout, type, (uint64_t)index)
                             : product((uint64_t)index, allocated_size(layout, type)));
    type = i ? member_type(type, (uint64_t)index) : type;
  }
  return offset;
}
