// The fields of an op, a type or an attribute, as far as they have been read.
#ifndef TENON_TEXT_DRAFT_H
#define TENON_TEXT_DRAFT_H

#include "ir/fields.h"
#include "text/reader.h"

// `%name` or `%name#number`. It becomes a value once its type is known.
typedef struct operand_use {
  struct name_entry *entry;
  const char *at;
  uint32_t number;
} operand_use;

// An operand group or a result group.
typedef struct group_draft {
  TN_VECTOR(operand_use) operands;
  TN_VECTOR(tn_type) types;
  TN_VECTOR(int64_t) part_sizes;
  size_t operands_in_parts;
  bool has_types; // the text gave them, though maybe none
} group_draft;

typedef struct region_draft {
  uint32_t position; // of its field
  tn_block *first_block, *last_block;
  size_t deferred; // one more than its index among the reader's deferred bodies, or 0
} region_draft;

typedef struct successor_draft {
  uint32_t position; // of its field
  tn_block *block;
} successor_draft;

// An argument of a block that is yet to be made.
typedef struct argument_draft {
  const char *at; // its name
  tn_type type;
  tn_location location;
  tn_string later_alias; // see read_trailing_location
} argument_draft;

typedef TN_VECTOR(argument_draft) argument_drafts;

// The first two groups are for `operands` and `results` as a whole; the fields' groups follow.
enum { FIRST_FIELD_GROUP = FIELD_RESULT + 1 };

typedef struct draft {
  struct draft *outer;
  const char *start; // the name of what is being read
  tn_kind kind;      // NULL for a type or an attribute
  attr_draft attrs;
  TN_VECTOR(group_draft) groups; // it never shrinks, so that their vectors are used again
  TN_VECTOR(region_draft) regions;
  TN_VECTOR(successor_draft) successors;
  argument_drafts arguments; // of the next region
  size_t typed_arguments;    // how many of the first of them are known to have a type
  bool needs_block;          // the next region is a function's body
} draft;

// Makes an empty draft the parser's current one. `defined` may be NULL.
draft *draft_push(tn_parser *parser, const schema *defined);
void draft_pop(tn_parser *parser);
void drafts_release(tn_parser *parser);

static inline size_t group_index(const schema *defined, const field *group) {
  size_t earlier = group->role == FIELD_RESULT ? defined->fields[FIELD_OPERAND].count : 0;
  return FIRST_FIELD_GROUP + earlier + group->position;
}

static inline group_draft *draft_group(const draft *self, const field *group) {
  return &self->groups.items[group_index(self->attrs.schema, group)];
}

static inline void add_types(group_draft *group, tn_types types) {
  group->has_types = true;
  for (size_t i = 0; i < types.count; i++)
    TN_PUSH(group->types, types.items[i]);
}

void end_part(group_draft *group);

// The field that a hook has named. It is a fatal mistake if there is none in one of these roles.
const field *hook_field(const schema *defined, const char *name, field_role first, field_role last);

#endif
