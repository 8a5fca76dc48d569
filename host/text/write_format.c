// Writing by an assembly format.
#include "ir/fields.h"
#include "text/format.h"
#include "text/op_writer.h"

static void write_sequence(tn_printer *printer, element_list list);

static tn_values values_of(const tn_printer *printer, const element *types) {
  if (types->field)
    return field_values(printer->op, types->field);
  return types->role == FIELD_OPERAND ? tn_op_operands(printer->op) : tn_op_results(printer->op);
}

// ---- What is present

static bool field_is_present(const tn_printer *printer, const field *part) {
  if (part->role == FIELD_ATTR) {
    tn_attr value = printer->attrs[part->position];
    return value && value != part->default_value;
  }
  span range = field_span(printer->op, part);
  if (part->role == FIELD_REGION && part->arity == FIELD_ONE)
    return op_regions(printer->op)[range.start].first_block;
  if (part->role == FIELD_OPERAND && part->linked)
    return tn_dense_array_attr_items(printer->attrs[part->linked->position]).count;
  return range.count;
}

static bool is_present(const tn_printer *printer, const element *self) {
  if (self->kind == ELEMENT_FIELD)
    return field_is_present(printer, self->field);
  if (self->kind == ELEMENT_TYPES || self->kind == ELEMENT_OPERANDS)
    return values_of(printer, self).count;
  if (self->anchor)
    return is_present(printer, self->anchor);
  TN_FOR_EACH (child, self->children)
    if (is_present(printer, child))
      return true;
  return false;
}

// A parameter that may be left out is left out at its default. An op's attribute only can be
// absent.
static bool is_left_out(const tn_printer *printer, const element *self) {
  const field *slot = self->field;
  if (slot->role != FIELD_ATTR)
    return false;
  return self->is_silent || !printer->attrs[slot->position] ||
         (!printer->op && !field_is_present(printer, slot));
}

// ---- Elements

static void write_members(tn_printer *printer, const element *self) {
  const char *separator = "";
  TN_FOR_EACH (member, self->children) {
    if (!field_is_present(printer, member->field))
      continue;
    put(printer, separator);
    separator = ", ";
    if (self->kind == ELEMENT_STRUCT) {
      append_string(&printer->out, member->field->name);
      put(printer, " = ");
    }
    write_field(printer, member->field, member->is_qualified);
  }
}

static inline void write_element(tn_printer *printer, const element *self) {
  if (self->kind == ELEMENT_FIELD && is_left_out(printer, self))
    return;
  if (self->has_space)
    put_char(printer, ' ');
  switch (self->kind) {
  case ELEMENT_LITERAL:
    append_string(&printer->out, self->text);
    break;
  case ELEMENT_SPACE:
    break;
  case ELEMENT_NEWLINE:
    tn_print_newline(printer);
    break;
  case ELEMENT_FIELD:
    write_field(printer, self->field, self->is_qualified);
    break;
  case ELEMENT_OPERANDS:
    tn_print_values(printer, tn_op_operands(printer->op));
    break;
  case ELEMENT_TYPES:
    write_types(printer, values_of(printer, self), self->field, self->stripped);
    break;
  case ELEMENT_FUNCTIONAL_TYPE:
    tn_print_functional_type(printer, values_of(printer, &self->children.items[0]),
                             values_of(printer, &self->children.items[1]));
    break;
  case ELEMENT_ATTR_DICT:
    write_attr_dict(printer, self->has_keyword ? " attributes {" : " {",
                    format_of(printer->schema)->mentions, NULL);
    break;
  case ELEMENT_OPTIONAL:
    write_sequence(printer, is_present(printer, self) ? self->children : self->otherwise);
    break;
  case ELEMENT_CLAUSES:
    write_sequence(printer, self->children);
    break;
  case ELEMENT_CUSTOM:
    self->directive->print(printer, self->arguments);
    break;
  case ELEMENT_PARAMS:
  case ELEMENT_STRUCT:
    write_members(printer, self);
    break;
  }
}

static void write_sequence(tn_printer *printer, element_list list) {
  for (size_t i = 0; i < list.count; i++)
    write_element(printer, &list.items[i]);
}

void write_custom_form(tn_printer *printer) {
  if (printer->schema->op.format)
    write_sequence(printer, format_of(printer->schema)->elements);
  else
    printer->schema->op.print(printer, printer->op);
}

void write_data_body(tn_printer *printer, const node *self) {
  const schema *defined = self->schema;
  printer_subject outer = set_subject(printer, (printer_subject){defined, node_attrs(self), NULL});
  if (!defined->data.format && defined->data.print)
    defined->data.print(printer, node_attrs(self));
  else
    write_sequence(printer, format_of(defined)->elements);
  set_subject(printer, outer);
}
