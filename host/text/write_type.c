// Writes the builtin types.
#include "text/builtin_syntax.h"

void write_extent(tn_printer *printer, int64_t extent) {
  if (extent == TN_DYNAMIC)
    put_char(printer, '?');
  else
    append_signed(&printer->out, extent);
}

static void write_parenthesized(tn_printer *printer, tn_types types) {
  put_char(printer, '(');
  write_nodes(printer, (node_list){(const node *const *)types.items, types.count}, SHOW_TYPE);
  put_char(printer, ')');
}

static void write_function_results(tn_printer *printer, tn_types results) {
  if (results.count == 1 && !node_is(type_node(results.items[0]), TN_TYPE_FUNCTION))
    write_node(printer, type_node(results.items[0]));
  else
    write_parenthesized(printer, results);
}

static void write_shape(tn_printer *printer, tn_type type) {
  if (!tn_type_has_rank(type))
    put(printer, "*x");
  tn_integers shape = tn_type_shape(type);
  for (size_t i = 0; i < shape.count; i++) {
    bool is_scalable =
        node_is(type_node(type), TN_TYPE_VECTOR) && tn_vector_type_is_scalable(type, i);
    put(printer, is_scalable ? "[" : "");
    write_extent(printer, shape.items[i]);
    put(printer, is_scalable ? "]x" : "x");
  }
}

void write_builtin_type(tn_printer *printer, const node *self) {
  static const char *const openings[TN_TYPE_DIALECT] = {
      [TN_TYPE_COMPLEX] = "complex<",        [TN_TYPE_TUPLE] = "tuple<",
      [TN_TYPE_VECTOR] = "vector<",          [TN_TYPE_TENSOR] = "tensor<",
      [TN_TYPE_UNRANKED_TENSOR] = "tensor<", [TN_TYPE_MEMREF] = "memref<",
      [TN_TYPE_UNRANKED_MEMREF] = "memref<",
  };
  static const char *const signs[] = {
      [TN_SIGNLESS] = "i", [TN_SIGNED] = "si", [TN_UNSIGNED] = "ui"};
  tn_type type = node_type(self);
  tn_type_kind kind = tn_type_kind_of(type);
  switch (kind) {
  case TN_TYPE_INTEGER:
    put(printer, signs[scalar_of(self).variant]);
    append_unsigned(&printer->out, scalar_of(self).width);
    break;
  case TN_TYPE_FLOAT:
    put(printer, tn_float_type_name(type));
    break;
  case TN_TYPE_INDEX:
  case TN_TYPE_NONE:
    put(printer, kind == TN_TYPE_INDEX ? "index" : "none");
    break;
  case TN_TYPE_FUNCTION:
    write_parenthesized(printer, tn_function_type_inputs(type));
    put(printer, " -> ");
    write_function_results(printer, tn_function_type_results(type));
    break;
  default:
    put(printer, openings[kind]);
    if (tn_type_is_shaped(type))
      write_shape(printer, type);
    write_nodes(printer, (node_list){self->children, self->child_count},
                kind == TN_TYPE_TENSOR ? SHOW_TYPE : HIDE_DEFAULT_TYPE);
    put_char(printer, '>');
  }
}
