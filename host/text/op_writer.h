// The part of the writer that is about ops: the names of values, and regions.
#ifndef TENON_TEXT_OP_WRITER_H
#define TENON_TEXT_OP_WRITER_H

#include "support/text_map.h"
#include "text/writer.h"

// ---- value_names.c

typedef struct name_counters {
  uint32_t values, arguments, conflicts;
} name_counters;

// The names that are given at present. Ops and arguments refer to them by their `name` members.
struct tn_namer {
  bool is_generic; // no op names its values, and numbers are not used again
  name_counters next;
  TN_VECTOR(tn_string) texts;
  TN_VECTOR(struct result_slot) slots;
  text_map taken;                          // the texts in scope
  TN_VECTOR(tn_string) in_scope;           // the same, as a stack
  TN_VECTOR(struct name_request) requests; // of the op that is being asked
  const tn_region *wanted_region;          // whose arguments it is asked about; NULL: its results
  TN_VECTOR(tn_op *) holders;              // ops whose regions are still to be named
  buffer scratch;
  tn_arena arena;
};

// Names the op's results and all that is nested in it, in place of all earlier names.
void name_values(tn_namer *self, tn_op *op, name_counters first);
// Adds the numbers that the op's results and its blocks' arguments take in the generic form.
void count_names(const tn_op *op, name_counters *counts);
void namer_release(tn_namer *self);

// `%0:2, %name`
void write_result_names(tn_printer *printer, const tn_op *op);

// ---- write_op.c

typedef struct op_writer {
  tn_namer namer;
  const char *default_dialect; // or NULL
  TN_VECTOR(uint32_t) predecessors;
  TN_VECTOR(tn_named_attr) entries;

  name_counters counts; // what has been collected would take this many names

  // The file's writer sets these. It writes the ops of `shared_block` itself, and takes the text
  // between two ops whenever there is enough.
  const tn_block *shared_block;
  void (*write_shared)(tn_printer *printer);
  size_t flush_size;
  void (*flush)(tn_printer *printer);
  void *owner;
} op_writer;

// Only between lines: whoever is in the middle of one may hold a place in the text.
static inline void flush_if_full(tn_printer *printer) {
  if (UNLIKELY(printer->out.count >= printer->ops->flush_size))
    printer->ops->flush(printer);
}

// The op, from its indentation to the end of its line.
void write_op(tn_printer *printer, tn_op *op);
// `%name: type {attrs} loc(...)`. `attrs` may be NULL.
void write_argument(tn_printer *printer, const tn_value *argument, const node *attrs);
void op_writer_release(op_writer *self);

// Whose fields are being written.
typedef struct printer_subject {
  const schema *schema;
  const tn_attr *attrs;
  tn_op *op;
} printer_subject;

// Returns the subject that it replaces.
static inline printer_subject set_subject(tn_printer *printer, printer_subject subject) {
  printer_subject outer = {printer->schema, printer->attrs, printer->op};
  printer->schema = subject.schema;
  printer->attrs = subject.attrs;
  printer->op = subject.op;
  return outer;
}

// The order of the names in a dictionary.
static inline bool comes_first(tn_attr name, tn_attr other) {
  return strcmp(tn_string_attr_value(name).data, tn_string_attr_value(other).data) < 0;
}

// A space and the node, unless that is NULL.
static inline void write_spaced(tn_printer *printer, const node *self) {
  if (self) {
    put_char(printer, ' ');
    write_node(printer, self);
  }
}

// Whether a list of result types, with that first one, needs no parentheses.
static inline bool is_bare_result(size_t count, tn_type first) {
  return count == 1 && type_node(first)->kind != NODE_TYPE + TN_TYPE_FUNCTION;
}

// ---- write_format.c

// All that follows the name of the printer's op.
void write_custom_form(tn_printer *printer);

// ---- write_field.c

// Writes the op's attributes by name, as `prefix`, the entries and `}`, unless none is left. Those
// that `mentions` marks or `elided` lists are left out; either may be NULL.
void write_attr_dict(tn_printer *printer, const char *prefix, const bool *mentions,
                     const char *elided);
void write_field(tn_printer *printer, const field *part, bool is_qualified);
// `part` is NULL for all operands or all results. A stripped type is written without its name.
void write_types(tn_printer *printer, tn_values values, const field *part, bool is_stripped);

#endif
