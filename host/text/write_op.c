// Ops in generic form, blocks and regions.
#include <stdlib.h>

#include "text/format.h"
#include "text/op_writer.h"
#include "text/tokens.h"

// ---- Lists

void tn_print_values(tn_printer *printer, tn_values values) {
  for (size_t i = 0; i < values.count; i++) {
    if (i)
      put(printer, ", ");
    tn_print_value(printer, values.items[i]);
  }
}

void tn_print_types(tn_printer *printer, tn_types types) {
  for (size_t i = 0; i < types.count; i++) {
    if (i)
      put(printer, ", ");
    write_node(printer, type_node(types.items[i]));
  }
}

void tn_print_value_types(tn_printer *printer, tn_values values) {
  for (size_t i = 0; i < values.count; i++) {
    if (i)
      put(printer, ", ");
    if (LIKELY(values.items[i]))
      write_node(printer, type_node(values.items[i]->type));
    else
      put(printer, "<<NULL TYPE>>");
  }
}

void tn_print_functional_type(tn_printer *printer, tn_values inputs, tn_values results) {
  put_char(printer, '(');
  tn_print_value_types(printer, inputs);
  put(printer, ") -> ");
  bool is_bare = results.count && is_bare_result(results.count, results.items[0]->type);
  if (!is_bare)
    put_char(printer, '(');
  tn_print_value_types(printer, results);
  if (!is_bare)
    put_char(printer, ')');
}

// ---- Blocks

static void write_location(tn_printer *printer, tn_location location, bool is_of_op) {
  if (printer->options.flags & TN_WRITE_LOCATIONS) {
    put_char(printer, ' ');
    write_trailing_location(printer, location, is_of_op);
  }
}

void write_argument(tn_printer *printer, const tn_value *argument, const node *attrs) {
  tn_print_value(printer, argument);
  put(printer, ": ");
  write_node(printer, type_node(argument->type));
  write_spaced(printer, attrs);
  write_location(printer, tn_value_location(argument), false);
}

void tn_print_argument(tn_printer *printer, const tn_value *argument) {
  write_argument(printer, argument, NULL);
}

static int compare_numbers(const void *a, const void *b) {
  uint32_t left = *(const uint32_t *)a, right = *(const uint32_t *)b;
  return (left > right) - (left < right);
}

static void write_predecessors(tn_printer *printer, const tn_block *block) {
  op_writer *self = printer->ops;
  self->predecessors.count = 0;
  FOR_EACH_USE (use, block)
    if (use->op->block)
      TN_PUSH(self->predecessors, use->op->block->name);
  size_t count = self->predecessors.count;
  if (!count) {
    put(printer, block->previous ? "  // no predecessors" : "");
    return;
  }
  put(printer, "  // ");
  if (count > 1) {
    qsort(self->predecessors.items, count, sizeof(uint32_t), compare_numbers);
    append_unsigned(&printer->out, count);
  }
  put(printer, count > 1 ? " preds: " : "pred: ");
  for (size_t i = 0; i < count; i++) {
    put(printer, i ? ", ^bb" : "^bb");
    append_unsigned(&printer->out, self->predecessors.items[i]);
  }
}

static void write_label(tn_printer *printer, const tn_block *block) {
  append_spaces(&printer->out, printer->indent);
  tn_print_block_name(printer, block);
  for (size_t i = 0; i < block->argument_count; i++) {
    put(printer, i ? ", " : "(");
    write_argument(printer, block->arguments[i], NULL);
  }
  put(printer, block->argument_count ? "):" : ":");
  if (!printer->collected)
    write_predecessors(printer, block);
  put_char(printer, '\n');
}

static void write_ops(tn_printer *printer, const tn_block *block, bool hides_terminator) {
  op_writer *self = printer->ops;
  if (block == self->shared_block) {
    self->write_shared(printer);
    return;
  }
  FOR_EACH_OP (op, block) {
    if (hides_terminator && !op->next && op_has(op, TN_TERMINATOR))
      break;
    write_op(printer, op);
    flush_if_full(printer);
  }
}

void tn_print_region(tn_printer *printer, const tn_region *region, uint32_t flags) {
  op_writer *self = printer->ops;
  const char *outer_dialect = self->default_dialect;
  const tn_op_def *definition = region->op->kind->definition;
  self->default_dialect = definition ? definition->default_dialect : NULL;
  put(printer, "{\n");
  FOR_EACH_BLOCK (block, region) {
    bool is_entry = !block->previous;
    if (!is_entry || ((flags & TN_SHOW_EMPTY_BLOCK) && !block->first_op) ||
        (!(flags & TN_HIDE_ARGUMENTS) && block->argument_count))
      write_label(printer, block);
    printer->indent += INDENT_WIDTH;
    write_ops(printer, block, is_entry && (flags & TN_HIDE_TERMINATORS));
    printer->indent -= INDENT_WIDTH;
  }
  append_spaces(&printer->out, printer->indent);
  put_char(printer, '}');
  self->default_dialect = outer_dialect;
}

// ---- The generic form

// A defined op's properties as a dictionary, which they keep as their companion.
static const node *properties_as_attr(tn_printer *printer, const node *properties) {
  if (!properties || properties->kind != NODE_PROPERTIES)
    return properties;
  _Atomic(const void *) *kept = &((node *)properties)->companion;
  const node *dictionary = atomic_load_explicit(kept, memory_order_acquire);
  if (!dictionary) {
    op_writer *self = printer->ops;
    self->entries.count = 0;
    TN_FOR_EACH (slot, properties->schema->fields[FIELD_ATTR])
      if (properties->children[slot->position])
        TN_PUSH(self->entries,
                (tn_named_attr){slot->name_attr, node_attrs(properties)[slot->position]});
    dictionary =
        attr_node(tn_dictionary_attr(printer->context, TN_AS(tn_named_attrs, self->entries)));
    atomic_store_explicit(kept, dictionary, memory_order_release);
  }
  return dictionary->child_count ? dictionary : NULL;
}

static void write_generic_regions(tn_printer *printer, const tn_op *op) {
  for (size_t i = 0; i < op->region_count; i++) {
    put(printer, i ? ", " : " (");
    tn_print_region(printer, &op_regions(op)[i], TN_SHOW_EMPTY_BLOCK);
  }
  if (op->region_count)
    put_char(printer, ')');
}

// MLIR names the aliases of an op in generic form in this order, not in that of its text.
static void collect_generic_form(tn_printer *printer, const tn_op *op) {
  write_generic_regions(printer, op);
  tn_print_functional_type(printer, tn_op_operands(op), tn_op_results(op));
  const node *properties = properties_as_attr(printer, op->properties);
  if (properties && properties->kind != TN_ATTR_DICTIONARY)
    write_node(printer, properties);
  const node *parts[] = {properties && properties->kind == TN_ATTR_DICTIONARY ? properties : NULL,
                         attr_node(op->attributes)};
  tn_named_attrs left[TN_COUNT(parts)] = {0};
  for (size_t i = 0; i < TN_COUNT(parts); i++)
    if (parts[i])
      left[i] = tn_dictionary_attr_entries(node_attr(parts[i]));
  while (left[0].count || left[1].count) {
    tn_named_attrs *next =
        &left[!left[0].count ||
              (left[1].count && comes_first(left[1].items->name, left[0].items->name))];
    write_node(printer, attr_node(next->items++->value));
    next->count--;
  }
}

static void write_generic_form(tn_printer *printer, const tn_op *op) {
  tn_string name = op->kind->name;
  if (LIKELY(op->kind->schema)) {
    put_char(printer, '"');
    append_string(&printer->out, name);
    put_char(printer, '"');
  } else {
    tn_print_string(printer, name);
  }
  put_char(printer, '(');
  tn_print_values(printer, tn_op_operands(op));
  put_char(printer, ')');
  for (size_t i = 0; i < op->successor_count; i++) {
    put(printer, i ? ", " : "[");
    tn_print_block_name(printer, op_successors(op)[i]);
  }
  if (op->successor_count)
    put_char(printer, ']');
  const node *properties = properties_as_attr(printer, op->properties);
  if (properties) {
    put(printer, " <");
    write_node(printer, properties);
    put_char(printer, '>');
  }
  write_generic_regions(printer, op);
  write_spaced(printer, attr_node(op->attributes));
  put(printer, " : ");
  tn_print_functional_type(printer, tn_op_operands(op), tn_op_results(op));
}

// ---- Ops

static void write_name_and_custom_form(tn_printer *printer, tn_op *op) {
  tn_string name = op->kind->name;
  const char *implied = printer->ops->default_dialect;
  if (implied && strcmp(implied, op->kind->dialect->name) == 0 &&
      !strchr(op->kind->definition->name, '.'))
    name = tn_str(op->kind->definition->name);
  append_string(&printer->out, name);
  printer_subject outer = set_subject(
      printer,
      (printer_subject){op->kind->schema, op->properties ? node_attrs(op->properties) : NULL, op});
  write_custom_form(printer);
  set_subject(printer, outer);
}

static bool has_alias(const node *self) { return self && (self->flags & NODE_HAS_ALIAS); }

static bool any_type_has_alias(tn_values values) {
  for (size_t i = 0; i < values.count; i++)
    if (values.items[i] && has_alias(type_node(values.items[i]->type)))
      return true;
  return false;
}

static bool has_something_to_collect(const tn_op *op) {
  return op->region_count || has_alias(op->properties) || has_alias(attr_node(op->attributes)) ||
         any_type_has_alias(tn_op_results(op)) || any_type_has_alias(tn_op_operands(op));
}

static bool is_written_in_custom_form(const tn_printer *printer, const schema *defined) {
  return !(printer->options.flags & TN_WRITE_GENERIC) && has_custom_form(defined) &&
         !(defined->op.format && format_of(defined)->error);
}

static void collect_op(tn_printer *printer, tn_op *op) {
  count_names(op, &printer->ops->counts);

  write_location(printer, op->location, true);
  if (!has_something_to_collect(op))
    return;
  if (is_written_in_custom_form(printer, op->kind->schema))
    write_name_and_custom_form(printer, op);
  else
    collect_generic_form(printer, op);
}

void write_op(tn_printer *printer, tn_op *op) {
  if (printer->collected) {
    collect_op(printer, op);
    return;
  }
  append_spaces(&printer->out, printer->indent);
  if (op->result_count) {
    write_result_names(printer, op);
    put(printer, " = ");
  }
  if (is_written_in_custom_form(printer, op->kind->schema))
    write_name_and_custom_form(printer, op);
  else
    write_generic_form(printer, op);
  write_location(printer, op->location, true);
  put_char(printer, '\n');
}

void op_writer_release(op_writer *self) {
  namer_release(&self->namer);
  TN_RELEASE(self->predecessors);
  TN_RELEASE(self->entries);
}
