// The part of the reader that is about ops: names in scope, regions, and bodies that are put off so
// that several threads can read them.
#ifndef TENON_TEXT_OP_READER_H
#define TENON_TEXT_OP_READER_H

#include "text/draft.h"

// What a name stands for at present.
typedef struct name_entry {
  union {
    tn_value *value; // the first of `count` results of one op, or an argument; or NULL
    tn_block *block;
  };
  union {
    uint32_t count;
    uint32_t region; // the number of the region that the block is in
  };
  uint32_t forward; // one more than the index of the last use before the definition, or 0
} name_entry;

typedef struct shadowed_name {
  name_entry *entry, before;
  const char *at;
} shadowed_name;

// Nearly all names are a stem such as `%` or `^bb` and a number, which indexes an array.
typedef struct name_series {
  tn_string stem;
  TN_VECTOR(name_entry *) pages;
} name_series;

enum { MOST_SERIES = 6 };

typedef struct name_table {
  name_series series[MOST_SERIES];
  text_map others;
} name_table;

typedef struct forward_use {
  tn_value *placeholder; // NULL once the value is defined
  const char *at;
  uint32_t number, earlier;
} forward_use;

typedef struct later_location {
  tn_location *location;
  tn_string alias;
} later_location;

// A region of an isolated op, whose text has been skipped.
typedef struct deferred_body {
  const char *start, *end;
  tn_region *region;
  const field *field;
  const char *default_dialect;
  argument_drafts arguments; // in the scratch arena
  tn_location location;
  unsigned depth;
  bool needs_block;
} deferred_body;

typedef struct result_name {
  const char *at;
  uint32_t count;
} result_name;

typedef struct op_reader {
  tn_arena arena;   // for the IR
  tn_arena scratch; // for all else
  name_table values, blocks;
  TN_VECTOR(name_entry *) live_values;      // leaving a region forgets these
  TN_VECTOR(shadowed_name) shadowed_blocks; // and restores these
  uint32_t region, region_count;
  TN_VECTOR(forward_use) forward_uses;
  size_t open_forward_uses;
  TN_VECTOR(result_name) result_names; // a stack
  text_map kinds;                      // an op's name as it is written -> its kind
  const char *default_dialect;
  TN_VECTOR(later_location) later_locations;
  bool may_defer;
  TN_VECTOR(deferred_body) deferred;
} op_reader;

// ---- scopes.c

typedef struct name_scope {
  size_t values, blocks;
  uint32_t region;
} name_scope;

name_scope open_scope(op_reader *self);
// Forgets the names of the region, and checks that each block that it refers to is there.
bool close_scope(tn_parser *parser, name_scope outer);
// Checks that each value that was used has been defined.
bool check_forward_uses(tn_parser *parser);
void name_table_release(name_table *table);

bool read_operand_use(tn_parser *parser, group_draft *group);
// The value, or a placeholder for it. `type` may be NULL if the value is defined. NULL on error.
tn_value *resolve_operand(tn_parser *parser, const operand_use *use, tn_type type);
// Gives the name at `at` to `count` values that lie side by side.
bool define_values(tn_parser *parser, const char *at, tn_value *first, uint32_t count);
// `^name`: the block of that name in the current region, which may be yet to come. NULL on error.
tn_block *read_block_name(tn_parser *parser);

// ---- read_op.c

bool read_op(tn_parser *parser, tn_block *block);
// Reads `loc(...)` if it is next.
bool read_optional_location(tn_parser *parser, tn_location *location, tn_string *later_alias);
// The op of the current draft, with its regions and successors; its operands and types are NULL.
tn_op *allocate_drafted_op(tn_parser *parser, size_t operand_count, size_t result_count);

// ---- build_op.c

// Completes the draft that a format or a hook has filled in, and makes its op. NULL on error.
tn_op *build_custom_op(tn_parser *parser);

// ---- read_region.c

// `{ ... }`, as the draft's next region. `part` is NULL in the generic form.
bool read_region(tn_parser *parser, const field *part);
bool read_deferred_body(tn_parser *parser, const deferred_body *body);
bool read_successor(tn_parser *parser, const field *part);
// Adds the block and the terminator that the custom form may leave out.
void complete_region(tn_parser *parser, tn_region *region, const field *part, tn_location location);

// ---- read_format.c

// All that follows the name of the current draft's op.
bool read_custom_form(tn_parser *parser);

#endif
