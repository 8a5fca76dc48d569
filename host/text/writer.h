// The state of the writer.
//
// Writing takes two passes. The first numbers the values and *collects* the nodes that need an
// alias: it runs the same code as the second, but write_node only lists such nodes. The aliases are
// then named, and the second pass makes the text. Both share out the top-level ops among threads,
// each with a printer of its own.
#ifndef TENON_TEXT_WRITER_H
#define TENON_TEXT_WRITER_H

#include <tenon/syntax.h>
#include <tenon/text.h>

#include "ir/schema.h"
#include "support/buffer.h"

typedef struct collected_node {
  const node *node;
  bool can_wait; // it is a trailing location, whose alias may be defined at the end of the file
} collected_node;

typedef TN_VECTOR(collected_node) collected_nodes;

struct tn_printer {
  buffer out;
  tn_context *context;
  tn_write_options options;
  const struct alias_table *aliases; // NULL: none is used
  collected_nodes *collected;        // not NULL while collecting; `out` is then thrown away
  tn_map texts;                      // node -> its text in `arena`, so that each is written once
  tn_arena arena;
  tn_map unnumbered;   // a distinct attribute that `aliases` lacks -> 1 + how many came before it
  bool is_for_message; // so a very long text may be cut short

  // The op, type or attribute whose fields are being written.
  const schema *schema;
  const tn_attr *attrs;
  tn_op *op;

  size_t indent;
  struct op_writer *ops; // NULL while only a type or an attribute is written
};

static inline void put(tn_printer *printer, const char *text) { append(&printer->out, text); }
static inline void put_char(tn_printer *printer, char character) {
  append_char(&printer->out, character);
}

void printer_release(tn_printer *printer);

// ---- Types and attributes

// A type or an attribute, or its alias.
void write_node(tn_printer *printer, const node *self);
// Writes the node's alias, or collects the node; false if it has to be written out instead.
bool write_alias(tn_printer *printer, const node *self);
// What follows the name of a dialect's type or attribute.
void write_data_body(tn_printer *printer, const node *self);
// `name = value`, or the name alone if the value is `unit`.
void write_named_attr(tn_printer *printer, tn_named_attr entry);
// `loc(...)`, after an op or an argument. Only an op's may be an alias as a whole.
void write_trailing_location(tn_printer *printer, tn_location location, bool is_of_op);

// ---- Aliases and resources

// Names the aliases for what was collected, in that order, and for all that it holds.
struct alias_table *alias_table_create(tn_context *context, const tn_write_options *options,
                                       const collected_nodes *collected);
void alias_table_destroy(struct alias_table *table);
// The definitions that go before the ops, and the definitions and resources that go after them.
void write_file_header(tn_printer *printer);
void write_file_footer(tn_printer *printer);

#endif
