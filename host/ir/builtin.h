// How the builtin types and attributes lie in nodes. Children are in the order of their text.
//
//   kind                    children                        bytes
//   integer, index, float                                   scalar_type
//   complex                 element
//   tuple                   members
//   function                inputs, then results            the number of inputs
//   vector                  element                         sizes, then a bool for each
//   tensor                  element, encoding               sizes
//   memref                  element, layout, memory space   sizes
//   number                  type                            words
//   string                  type, if it has one             text
//   symbol reference        strings
//   dictionary              name, value, name, ...
//   dense array             element type                    words
//   dense elements          type                            see element_layout
//   dense strings           type, strings
//   dense resource          type                            key
//   sparse elements         indices, values, type
//   affine map, set         see affine.h
//   strided layout                                          offset, then strides
//   distinct                referenced                      distinct_identity
//   file location           file                            file_range
//   name location           name, child unless unknown
//   call site location      callee, caller
//   fused location          metadata, locations
//   kept alias              value                           name, without its `#` or `!`
//   opaque                  type, references                an opaque_span for each reference, text
//
// A splat holds just one element, and a default layout or memory space is NULL, so that equal
// things are one node.
#ifndef TENON_IR_BUILTIN_H
#define TENON_IR_BUILTIN_H

#include "ir/context.h"

enum {
  INTEGER_WIDTH_LIMIT = (1 << 24) - 1,
  LONGEST_UNALIASED_TUPLE = 16,
};

typedef struct node_list {
  const node *const *items;
  size_t count;
} node_list;

#define NODES(...) TN_VIEW(node_list, const node *, __VA_ARGS__)
#define NO_NODES ((node_list){0})
#define BYTES_OF(object) ((tn_string){(const char *)&(object), sizeof(object)})
#define NO_BYTES ((tn_string){0})

static inline node_list attr_nodes(tn_attrs attrs) {
  return (node_list){(const node *const *)attrs.items, attrs.count};
}

// Interns a builtin node with the flags that its kind calls for.
const node *builtin_node(tn_context *context, unsigned kind, node_list children, tn_string bytes);

// What the node's alias starts with, or NULL if it gets none.
const char *alias_stem(const node *self);

static inline bool node_is(const node *self, tn_type_kind kind) {
  return self->kind == NODE_TYPE + kind;
}

// ---- Numbers

typedef struct scalar_type {
  uint32_t width;
  uint32_t variant; // a tn_signedness, or an index into float_formats
} scalar_type;

static inline bool is_integer_type(const node *type) {
  return node_is(type, TN_TYPE_INTEGER) || node_is(type, TN_TYPE_INDEX);
}
static inline bool is_scalar_type(const node *type) {
  return is_integer_type(type) || node_is(type, TN_TYPE_FLOAT);
}
static inline scalar_type scalar_of(const node *type) {
  return *(const scalar_type *)node_bytes(type);
}
// Whether it is `i1`, `si1` or `ui1`.
static inline bool is_bit_type(const node *type) { return scalar_of(type).width == 1; }

static inline size_t words_for(uint32_t width) { return width ? (width + 63) / 64 : 1; }

// The bits of a number's last word that are within its width.
static inline uint64_t last_word_mask(uint32_t width) {
  return width ? UINT64_MAX >> (-width % 64) : 0;
}

static inline int64_t sign_extend(uint64_t word, uint32_t width) {
  unsigned spare = width < 64 ? (64 - width) % 64 : 0;
  return (int64_t)(word << spare) >> spare;
}

// Room for one number, which is on the stack unless the number is very wide.
typedef struct number {
  uint64_t *words;
  size_t count;
  uint64_t local[2];
} number;

static inline void number_init(number *self, const node *type) {
  self->count = words_for(scalar_of(type).width);
  self->local[0] = self->local[1] = 0;
  self->words =
      LIKELY(self->count <= TN_COUNT(self->local)) ? self->local : NEW_ARRAY(uint64_t, self->count);
}

static inline void number_release(number *self) {
  if (UNLIKELY(self->words != self->local))
    tn_free(self->words);
}

static inline bool number_has_sign_bit(const uint64_t *words, uint32_t width) {
  return width && words[(width - 1) / 64] >> (width - 1) % 64 & 1;
}

static inline void number_negate(number *self, uint32_t width) {
  bool borrows = false;
  for (size_t i = 0; i < self->count; i++) {
    uint64_t word = self->words[i];
    self->words[i] = -word - borrows;
    borrows |= word != 0;
  }
  self->words[self->count - 1] &= last_word_mask(width);
}

// NULL unless `name` is that of a float type.
tn_type float_type_named(tn_context *context, tn_string name);

// ---- Elements

// Dense elements are packed as in MLIR's hexadecimal strings, little-endian and in whole bytes,
// except that a one-bit element takes a byte too.
typedef struct element_layout {
  const node *scalar; // NULL if the elements are strings
  size_t part_size;   // of one scalar
  size_t size;        // of one element, which has two parts if it is complex
} element_layout;

element_layout element_layout_of(tn_type element);

// Dense elements from all their bytes, or from those of one element.
const node *dense_elements(tn_type type, tn_string bytes);
// Likewise, from string attributes.
const node *dense_strings(tn_type type, node_list strings);

// Unpacks one scalar.
static inline void number_load(number *self, const char *bytes, size_t size) {
  self->words[self->count - 1] = 0;
  memcpy(self->words, bytes, size);
}

// ---- Other attributes

static inline int compare_text(tn_string a, tn_string b) {
  int order = memcmp(a.data, b.data, MIN(a.size, b.size));
  return order ? order : (a.size > b.size) - (a.size < b.size);
}

// The dictionary of entries whose names all differ; it sorts them in place. If two have one name
// it returns NULL, and sets `*repeated` to that name.
tn_attr dictionary_of_unique(tn_context *context, tn_named_attr *entries, size_t count,
                             tn_attr *repeated);

typedef struct distinct_identity {
  const void *origin; // the source that it was read from, or NULL
  uint64_t number;
} distinct_identity;

typedef struct file_range {
  uint32_t line, column, end_line, end_column;
} file_range;

static inline bool is_location(const node *self) {
  return self->kind >= TN_ATTR_UNKNOWN_LOCATION && self->kind <= TN_ATTR_FUSED_LOCATION;
}

const node *unknown_location(tn_context *context);
// Flattens `locations`, and drops unknown and repeated ones.
const node *fused_location(tn_context *context, node_list locations, const node *metadata);

// Where one of an opaque node's children goes in its text. Only a symbol is spelt there.
typedef struct opaque_span {
  size_t start, size;
  const node *symbol; // what that piece of the text says, or NULL
} opaque_span;

static inline bool is_opaque(const node *self) {
  return self->kind == TN_ATTR_OPAQUE || node_is(self, TN_TYPE_OPAQUE);
}

// The dialect's name, a dot, and what the dialect would read. The spans count from its start.
static inline tn_string opaque_text(const node *self) {
  size_t skipped = (self->child_count - 1) * sizeof(opaque_span);
  return (tn_string){node_text(self).data + skipped, self->byte_count - skipped};
}

#endif
