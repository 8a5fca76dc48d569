// Writes locations.
#include "text/builtin_syntax.h"

static void write_range(tn_printer *printer, const file_range *range) {
  put_char(printer, ':');
  append_unsigned(&printer->out, range->line);
  put_char(printer, ':');
  append_unsigned(&printer->out, range->column);
  if (range->end_line == range->line && range->end_column == range->column)
    return;
  put(printer, " to ");
  if (range->end_line != range->line)
    append_unsigned(&printer->out, range->end_line);
  put_char(printer, ':');
  append_unsigned(&printer->out, range->end_column);
}

static void write_fused(tn_printer *printer, const node *self) {
  put(printer, "fused");
  if (self->children[0]) {
    put_char(printer, '<');
    write_node(printer, self->children[0]);
    put_char(printer, '>');
  }
  for (size_t i = 1; i < self->child_count; i++) {
    put(printer, i == 1 ? "[" : ", ");
    write_location_part(printer, self->children[i]);
  }
  put_char(printer, ']');
}

static void write_bare_location(tn_printer *printer, const node *self) {
  switch (self->kind) {
  case TN_ATTR_FILE_LOCATION:
    write_node(printer, self->children[0]);
    write_range(printer, node_bytes(self));
    break;
  case TN_ATTR_NAME_LOCATION:
    write_node(printer, self->children[0]);
    if (self->children[1]) {
      put_char(printer, '(');
      write_location_part(printer, self->children[1]);
      put_char(printer, ')');
    }
    break;
  case TN_ATTR_CALL_SITE_LOCATION:
    put(printer, "callsite(");
    write_location_part(printer, self->children[0]);
    put(printer, " at ");
    write_location_part(printer, self->children[1]);
    put_char(printer, ')');
    break;
  case TN_ATTR_FUSED_LOCATION:
    write_fused(printer, self);
    break;
  default:
    put(printer, "unknown");
  }
}

void write_location_part(tn_printer *printer, const node *self) {
  if (!write_alias(printer, self))
    write_bare_location(printer, self);
}

void write_location(tn_printer *printer, const node *self) {
  put(printer, "loc(");
  write_bare_location(printer, self);
  put_char(printer, ')');
}

// MLIR defines an alias for an argument's location too, although it does not use it there.
void write_trailing_location(tn_printer *printer, tn_location location, bool is_of_op) {
  const node *self = attr_node(tn_location_attr(printer->context, location));
  if (printer->collected) {
    TN_PUSH(*printer->collected, (collected_node){self, is_of_op});
  } else if (is_of_op) {
    put(printer, "loc(");
    write_location_part(printer, self);
    put_char(printer, ')');
  } else {
    write_location(printer, self);
  }
}
