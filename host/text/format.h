// An assembly format in compiled form: a tree of elements that both the reader and the writer walk.
// docs/dialects.md has the language.
#ifndef TENON_TEXT_FORMAT_H
#define TENON_TEXT_FORMAT_H

#include "ir/schema.h"

typedef enum element_kind {
  ELEMENT_LITERAL,
  ELEMENT_SPACE,
  ELEMENT_NEWLINE,
  ELEMENT_FIELD,
  ELEMENT_OPERANDS,
  ELEMENT_TYPES,
  ELEMENT_FUNCTIONAL_TYPE, // its two children are ELEMENT_TYPES
  ELEMENT_ATTR_DICT,
  ELEMENT_OPTIONAL,
  ELEMENT_CLAUSES, // an `oilist`: each child is an ELEMENT_OPTIONAL that any of its fields anchors
  ELEMENT_CUSTOM,  // its children are the fields that it reads
  ELEMENT_PARAMS,
  ELEMENT_STRUCT,
} element_kind;

typedef struct element_list {
  const struct element *items;
  size_t count;
} element_list;

typedef struct element {
  element_kind kind;
  field_role role; // of ELEMENT_TYPES
  bool has_space;  // in front of it
  bool is_qualified, has_keyword;
  bool is_required;       // an optional attribute that anchors its group
  bool is_silent;         // a unit attribute that its optional group stands for
  tn_string text;         // of a literal; a NUL follows it
  const field *field;     // NULL in the types of all operands or all results
  const schema *stripped; // the dialect's type that ELEMENT_TYPES has without its name, or NULL
  element_list children, otherwise;
  const struct element *anchor; // NULL: any child
  const tn_directive_def *directive;
  const char *const *arguments;
} element;

typedef struct format {
  element_list elements;
  const bool *mentions; // for each attribute field, whether `attr-dict` leaves it out
  const char *error;    // what is wrong with the format, or NULL
} format;

const format *format_compile(const schema *owner);

static inline const format *format_of(const schema *owner) {
  const format *compiled = atomic_load_explicit(&((schema *)owner)->format, memory_order_acquire);
  return LIKELY(compiled) ? compiled : format_compile(owner);
}

static inline bool has_custom_form(const schema *defined) {
  return defined && (defined->op.format || (defined->op.parse && defined->op.print));
}

// The dialect's type that the group's values all have, if a format writes it without its name.
const schema *stripped_type_of(const schema *owner, const field *group);

#endif
