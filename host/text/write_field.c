// Writing one field, in the way that its definition implies.
#include "ir/fields.h"
#include "support/words.h"
#include "text/draft.h"
#include "text/op_writer.h"
#include "text/tokens.h"

tn_op *tn_printer_op(const tn_printer *printer) { return printer->op; }

tn_attr tn_printer_attr(const tn_printer *printer, const char *name) {
  if (printer->op)
    return tn_op_attr(printer->op, name);
  const field *slot = field_named(printer->schema, FIELD_ATTR, tn_str(name));
  return slot ? printer->attrs[slot->position] : NULL;
}

// ---- Types and attributes of dialects

// What follows the name, unless there is an alias or that is nothing.
static void write_stripped(tn_printer *printer, const node *self) {
  size_t start = printer->out.count;
  if (self->schema && write_alias(printer, self))
    return;
  if (self->schema)
    write_data_body(printer, self);
  if (printer->out.count == start)
    write_node(printer, self);
}

void tn_print_short_type(tn_printer *printer, tn_type type) {
  const schema *defined = type_node(type)->schema;
  if (!defined || defined->dialect != printer->schema->dialect) {
    write_node(printer, type_node(type));
    return;
  }
  put(printer, defined->data.name);
  write_data_body(printer, type_node(type));
}

// ---- Attributes

static void write_short_array(tn_printer *printer, tn_attr array) {
  tn_type element = tn_dense_array_attr_element(array);
  tn_integers items = tn_dense_array_attr_items(array);
  bool is_plain = tn_type_kind_of(element) != TN_TYPE_FLOAT && tn_type_width(element) > 1;
  put_char(printer, '[');
  for (size_t i = 0; i < items.count; i++) {
    put(printer, i ? ", " : "");
    if (is_plain)
      tn_print_integer(printer, items.items[i]);
    else
      tn_print_attr_without_type(printer,
                                 tn_number_attr(element, (const uint64_t *)&items.items[i]));
  }
  put_char(printer, ']');
}

static void write_attr_as(tn_printer *printer, const constraint *rule, tn_attr value,
                          bool is_qualified) {
  rule = leading_constraint(rule);
  const node *self = attr_node(value);
  if (rule->kind == IS_ENUM) {
    write_enum(printer, rule->enumeration, (int64_t)tn_integer_attr_unsigned(value));
  } else if (rule->kind == IS_NUMBER) {
    tn_print_attr_without_type(printer, value);
  } else if (rule->kind == IS_SYMBOL_NAME) {
    tn_print_symbol_name(printer, value);
  } else if (rule->kind == IS_LIST) {
    for (size_t i = 0; i < self->child_count; i++) {
      put(printer, i ? ", " : "");
      write_attr_as(printer, rule->inner, node_attrs(self)[i], is_qualified);
    }
  } else if (rule->kind == IS_DENSE_ARRAY && rule->inner->only_type && !is_qualified) {
    write_short_array(printer, value);
  } else if (rule->kind == IS_DATA && !is_qualified) {
    write_stripped(printer, self);
  } else {
    write_node(printer, self);
  }
}

static bool is_forced(const char *elided, tn_string name) {
  for (const char *at = elided; at && (at = strchr(at, '+')); at++)
    if (strncmp(at + 1, name.data, name.size) == 0 &&
        (!at[1 + name.size] || at[1 + name.size] == ' '))
      return true;
  return false;
}

typedef struct dict_writer {
  tn_printer *printer;
  const char *separator, *elided;
  tn_named_attrs discardable; // those that are still to come
} dict_writer;

static void write_entry(dict_writer *self, tn_named_attr entry) {
  if (word_list_has(self->elided, tn_string_attr_value(entry.name)))
    return;
  put(self->printer, self->separator);
  write_named_attr(self->printer, entry);
  self->separator = ", ";
}

// Writes the discardable attributes that come before `name`, or all if that is NULL.
static void write_discardable(dict_writer *self, tn_attr name) {
  tn_named_attrs *left = &self->discardable;
  for (; left->count && (!name || comes_first(left->items->name, name));
       left->items++, left->count--)
    write_entry(self, *left->items);
}

void write_attr_dict(tn_printer *printer, const char *prefix, const bool *mentions,
                     const char *elided) {
  dict_writer self = {printer, prefix, elided, {0}};
  if (printer->op && printer->op->attributes)
    self.discardable = tn_dictionary_attr_entries(printer->op->attributes);
  const schema *defined = printer->schema;
  for (size_t i = 0; i < defined->fields[FIELD_ATTR].count; i++) {
    const field *slot = defined->sorted_attrs[i];
    tn_attr value = printer->attrs[slot->position];
    if (!value || (mentions && mentions[slot->position]) ||
        ((slot->is_implicit || value == slot->default_value) && !is_forced(elided, slot->name)))
      continue;
    write_discardable(&self, slot->name_attr);
    write_entry(&self, (tn_named_attr){slot->name_attr, value});
  }
  write_discardable(&self, NULL);
  if (self.separator != prefix)
    put_char(printer, '}');
}

void tn_print_attr_dict(tn_printer *printer, const char *elided) {
  write_attr_dict(printer, " {", NULL, elided);
}

void tn_print_attr_dict_with_keyword(tn_printer *printer, const char *elided) {
  write_attr_dict(printer, " attributes {", NULL, elided);
}

// ---- Operands, types, regions and successors

// Writes the values, in parentheses for each part if the group has parts.
static void write_group(tn_printer *printer, tn_values values, const field *group,
                        void (*write)(tn_printer *, tn_values)) {
  if (!group || !group->linked) {
    write(printer, values);
    return;
  }
  tn_integers sizes = tn_dense_array_attr_items(printer->attrs[group->linked->position]);
  values.count = 0;
  for (size_t i = 0; i < sizes.count; i++) {
    values = (tn_values){values.items + values.count, (size_t)sizes.items[i]};
    put(printer, i ? ", (" : "(");
    write(printer, values);
    put_char(printer, ')');
  }
}

void write_types(tn_printer *printer, tn_values values, const field *part, bool is_stripped) {
  if (is_stripped)
    write_stripped(printer, type_node(values.items[0]->type));
  else
    write_group(printer, values, part, tn_print_value_types);
}

// Whether the op is just what the reader would add if it were left out.
static bool is_implied(const tn_op *terminator) {
  if (!terminator || terminator->operand_count || terminator->result_count ||
      terminator->attributes)
    return false;
  for (size_t i = 0;
       terminator->kind->schema && i < terminator->kind->schema->fields[FIELD_ATTR].count; i++)
    if (node_attrs(terminator->properties)[i])
      return false;
  return !tn_walk_next(terminator, terminator);
}

static void write_region(tn_printer *printer, const field *part, const tn_region *region) {
  bool hides = part->terminator && region->first_block && is_implied(region->first_block->last_op);
  tn_print_region(printer, region, hides ? TN_HIDE_TERMINATORS : 0);
}

void write_field(tn_printer *printer, const field *part, bool is_qualified) {
  const tn_op *op = printer->op;
  if (part->role == FIELD_ATTR) {
    if (printer->attrs[part->position])
      write_attr_as(printer, part->constraint, printer->attrs[part->position], is_qualified);
    return;
  }
  if (part->role <= FIELD_RESULT) {
    write_group(printer, field_values(op, part), part, tn_print_values);
    return;
  }
  span range = field_span(op, part);
  for (size_t i = 0; i < range.count; i++) {
    put(printer, i ? ", " : "");
    if (part->role == FIELD_REGION)
      write_region(printer, part, &op_regions(op)[range.start + i]);
    else
      tn_print_block_name(printer, op_successors(op)[range.start + i]);
  }
}

void tn_print_field(tn_printer *printer, const char *field) {
  write_field(printer, hook_field(printer->schema, field, FIELD_OPERAND, FIELD_SUCCESSOR), false);
}
