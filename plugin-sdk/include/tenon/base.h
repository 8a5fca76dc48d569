// The handles, views and conventions that every other header builds on.
//
// Unless a declaration says otherwise, these rules hold:
//
// - Owner. A context owns all IR, types and attributes made in it. They stay at one address until
//   the context is destroyed. A function copies what it keeps of its arguments.
// - Lifetime. A view of a type or an attribute lasts as long as the context. A view of an op or a
//   block (its operands, its arguments) lasts until that op or block is next edited.
// - Threads. Types, attributes, locations and kinds are immutable and may be made and read on any
//   thread. An op belongs to one thread at a time, together with all that is nested in it; a pass
//   may also read its op's ancestors.
// - Handles are never NULL, an index is in range, and a getter gets the kind that its name says.
//   Anything else is fatal; the commands say what was wrong, and in which plugin.
// - A struct that a plugin fills in starts with `size`, and later releases only add to its end.
#ifndef TENON_BASE_H
#define TENON_BASE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#ifdef __cplusplus
#define TN_API extern "C" __attribute__((visibility("default")))
#else
#define TN_API extern __attribute__((visibility("default")))
#endif

#define TN_PRINTF(format_index) __attribute__((format(printf, format_index, (format_index) + 1)))
#define TN_COUNT(array) (sizeof(array) / sizeof((array)[0]))

// The deepest that regions, types, attributes or expressions may nest in valid IR.
enum { TN_MAX_NESTING = 4096 };

typedef struct tn_context tn_context;
typedef struct tn_op tn_op;
typedef struct tn_region tn_region;
typedef struct tn_block tn_block;
typedef struct tn_value tn_value;
typedef struct tn_use tn_use;
typedef struct tn_rewriter tn_rewriter;
typedef struct tn_parser tn_parser;
typedef struct tn_printer tn_printer;

// These are interned: two handles from one context are equal exactly if they are the same thing.
typedef const struct tn_type_storage *tn_type;
typedef const struct tn_attr_storage *tn_attr;
typedef const struct tn_kind_storage *tn_kind; // an op name, with its definition if there is one

// Where an op or an argument came from. NULL is the unknown location.
typedef const struct tn_location_storage *tn_location;

// Bytes that need not end in a NUL.
typedef struct tn_string {
  const char *data;
  size_t size;
} tn_string;

// For printf: printf("%.*s", TN_STRING_ARGS(name)).
#define TN_STRING_ARGS(string) (int)(string).size, (string).data

static inline tn_string tn_str(const char *text) {
  tn_string string = {text, strlen(text)};
  return string;
}

static inline bool tn_string_equal(tn_string a, tn_string b) {
  return a.size == b.size && (a.size == 0 || memcmp(a.data, b.data, a.size) == 0);
}

static inline bool tn_string_is(tn_string string, const char *text) {
  return tn_string_equal(string, tn_str(text));
}

typedef struct tn_named_attr {
  tn_attr name; // a string attribute
  tn_attr value;
} tn_named_attr;

// Views of arrays.
typedef struct tn_values {
  tn_value *const *items;
  size_t count;
} tn_values;

typedef struct tn_blocks {
  tn_block *const *items;
  size_t count;
} tn_blocks;

typedef struct tn_types {
  const tn_type *items;
  size_t count;
} tn_types;

typedef struct tn_attrs {
  const tn_attr *items;
  size_t count;
} tn_attrs;

typedef struct tn_named_attrs {
  const tn_named_attr *items;
  size_t count;
} tn_named_attrs;

typedef struct tn_integers {
  const int64_t *items;
  size_t count;
} tn_integers;

#ifdef __cplusplus
#include <initializer_list>

// A table leaves out the members that it does not need, of which only C++ warns.
#pragma GCC diagnostic ignored "-Wmissing-field-initializers"

extern "C++" {
template <class view, class item> view tn_view_of(std::initializer_list<item> items) {
  return {items.begin(), items.size()};
}
template <class type> const type *tn_address_of(const type &temporary) { return &temporary; }
}

#define TN_LITERAL(type, ...) (type{__VA_ARGS__})
#define TN_TEMPORARY(type, ...) tn_address_of(type{__VA_ARGS__})
#define TN_VIEW(view, item, ...) (tn_view_of<view, item>({__VA_ARGS__}))
#else
#define TN_LITERAL(type, ...) ((type){__VA_ARGS__})
#define TN_TEMPORARY(type, ...) (&(type){__VA_ARGS__})
#define TN_VIEW(view, item, ...)                                                                   \
  ((view){(item[]){__VA_ARGS__}, sizeof((item[]){__VA_ARGS__}) / sizeof(item)})
#endif

// A view of the arguments: TN_VALUES(a, b). In C it lasts until the end of the enclosing block, but
// in C++ only until the end of the statement.
#define TN_VALUES(...) TN_VIEW(tn_values, tn_value *, __VA_ARGS__)
#define TN_BLOCKS(...) TN_VIEW(tn_blocks, tn_block *, __VA_ARGS__)
#define TN_TYPES(...) TN_VIEW(tn_types, tn_type, __VA_ARGS__)
#define TN_ATTRS(...) TN_VIEW(tn_attrs, tn_attr, __VA_ARGS__)
#define TN_INTEGERS(...) TN_VIEW(tn_integers, int64_t, __VA_ARGS__)

// Points `item` at each element of a view or a vector in turn. `list` is evaluated many times.
#define TN_FOR_EACH(item, list)                                                                    \
  for (__typeof__((list).items + 0) item = (list).items;                                           \
       item && item < (list).items + (list).count; item++)

// Called when the library cannot go on, as when memory runs out or a getter is misused. It must not
// return. Without one the process aborts. Set it before other threads use the library.
typedef void (*tn_fatal_handler)(const char *message);
TN_API void tn_set_fatal_handler(tn_fatal_handler handler);

#endif
