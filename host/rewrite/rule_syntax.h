// The text of rules, as a tree. It belongs to no context: names are looked up when a rule is
// compiled. docs/rules.md has the language.
#ifndef TENON_REWRITE_RULE_SYNTAX_H
#define TENON_REWRITE_RULE_SYNTAX_H

#include "support/memory.h"

// The deepest that terms may nest, and the most that fragments may nest in each other.
enum { RULE_NESTING_LIMIT = 100 };

typedef enum term_kind {
  // Operands and statements.
  TERM_VALUE,    // %name
  TERM_PACK,     // %name...
  TERM_ANY,      // _
  TERM_CONSTANT, // const CHILD
  TERM_OP,       // name(CHILDREN) {ATTRIBUTES}
  TERM_FRAGMENT, // name(CHILDREN)
  TERM_GROUP,    // [CHILDREN]
  TERM_ERASE,

  // Attributes: name = CHILD, name has CHILD, name lacks CHILD.
  TERM_EQUALS,
  TERM_HAS,
  TERM_LACKS,

  // Expressions, besides TERM_VALUE.
  TERM_VARIABLE, // a word that starts with a capital
  TERM_WORD,
  TERM_NUMBER,
  TERM_STRING,
  TERM_QUOTED, // `name`
  TERM_CALL,   // name(CHILDREN), or an operator
} term_kind;

typedef struct term {
  term_kind kind;
  uint32_t size;     // of all its text
  const char *start; // of all its text
  tn_string name;    // with its `%`, but without quotes
  const struct term *next, *children;
  const struct term *type;    // what follows a colon, or NULL
  const struct term *results; // of a statement
  union {
    const struct term *attributes;          // of a TERM_OP
    const struct fragment_syntax *fragment; // of a TERM_FRAGMENT
  };
} term;

#define FOR_EACH_TERM(item, first) for (const term *item = (first); item; item = item->next)

static inline tn_string term_text(const term *self) { return (tn_string){self->start, self->size}; }

static inline size_t term_count(const term *first) {
  size_t count = 0;
  FOR_EACH_TERM(item, first)
  count++;
  return count;
}

// What follows `match` or `or`.
typedef struct alternative {
  const struct alternative *next;
  const term *statements, *conditions;
  const term *root; // one of the statements
} alternative;

typedef struct fragment_syntax {
  tn_string name;
  const term *parameters, *results;
  const alternative *alternatives;
  unsigned depth; // 1 if it uses no other fragment
  tn_string *root_names;
  size_t root_count;
} fragment_syntax;

typedef struct rule_syntax {
  tn_string name; // in the text, so that it also says where the rule is
  int32_t priority;
  alternative match;
  const term *apply;
} rule_syntax;

typedef struct syntax_error {
  const char *at;
  const char *message;
} syntax_error;

typedef struct rule_file {
  tn_string text; // without a byte order mark
  struct {
    const rule_syntax *items;
    size_t count;
  } rules;
  struct {
    const tn_string *items;
    size_t count;
  } uses;
  // The first of each rule or fragment that has any; those are left out.
  struct {
    const syntax_error *items;
    size_t count;
  } errors;
} rule_file;

// The result lives in `arena` and points into `text`, which is followed by a NUL.
const rule_file *parse_rules(tn_string text, tn_arena *arena);

// The names of the ops that a statement can match at its top; `*count` says how many.
static inline const tn_string *root_names(const term *root, size_t *count) {
  *count = root->kind == TERM_OP ? 1 : root->fragment->root_count;
  return root->kind == TERM_OP ? &root->name : root->fragment->root_names;
}

#endif
