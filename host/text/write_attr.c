// Writes nodes: the choice among them, and the attributes that need no file of their own.
#include "text/builtin_syntax.h"

void printer_release(tn_printer *printer) {
  TN_RELEASE(printer->out);
  tn_map_release(&printer->texts);
  tn_map_release(&printer->unnumbered);
  tn_arena_release(&printer->arena);
}

// ---- Strings

void tn_print_string(tn_printer *printer, tn_string text) {
  static const char digits[] = "0123456789ABCDEF";
  TN_RESERVE(printer->out, 3 * text.size + 2);
  char *out = printer->out.items + printer->out.count;
  *out++ = '"';
  for (size_t i = 0; i < text.size; i++) {
    unsigned char byte = (unsigned char)text.data[i];
    if (byte < ' ' || byte > '~' || byte == '"') {
      *out++ = '\\';
      *out++ = digits[byte >> 4];
      *out++ = digits[byte & 15];
    } else {
      *out++ = (char)byte;
      if (byte == '\\')
        *out++ = '\\';
    }
  }
  *out++ = '"';
  printer->out.count = (size_t)(out - printer->out.items);
}

void write_keyword_or_string(tn_printer *printer, tn_string text) {
  bool is_word = text.size && char_is(*text.data, CHAR_WORD_START);
  for (size_t i = 1; is_word && i < text.size; i++)
    is_word = char_is(text.data[i], CHAR_WORD);
  if (is_word)
    append_string(&printer->out, text);
  else
    tn_print_string(printer, text);
}

void tn_print_symbol_name(tn_printer *printer, tn_attr name) {
  put_char(printer, '@');
  write_keyword_or_string(printer, tn_string_attr_value(name));
}

// ---- Attributes that hold others

void write_nodes(tn_printer *printer, node_list nodes, type_display display) {
  for (size_t i = 0; i < nodes.count; i++) {
    if (!nodes.items[i])
      continue;
    if (i)
      put(printer, ", ");
    write_node_as(printer, nodes.items[i], display);
  }
}

void write_named_attr(tn_printer *printer, tn_named_attr entry) {
  write_keyword_or_string(printer, tn_string_attr_value(entry.name));
  if (attr_node(entry.value)->kind == TN_ATTR_UNIT)
    return;
  put(printer, " = ");
  write_node(printer, attr_node(entry.value));
}

static void write_dictionary(tn_printer *printer, tn_named_attrs entries) {
  put_char(printer, '{');
  for (size_t i = 0; i < entries.count; i++) {
    if (i)
      put(printer, ", ");
    write_named_attr(printer, entries.items[i]);
  }
  put_char(printer, '}');
}

static void write_symbol_ref(tn_printer *printer, tn_attrs path) {
  for (size_t i = 0; i < path.count; i++) {
    if (i)
      put(printer, "::");
    tn_print_symbol_name(printer, path.items[i]);
  }
}

static void write_strided_layout(tn_printer *printer, tn_attr layout) {
  tn_integers strides = tn_strided_layout_attr_strides(layout);
  put(printer, "strided<[");
  for (size_t i = 0; i < strides.count; i++) {
    if (i)
      put(printer, ", ");
    write_extent(printer, strides.items[i]);
  }
  put_char(printer, ']');
  if (tn_strided_layout_attr_offset(layout)) {
    put(printer, ", offset: ");
    write_extent(printer, tn_strided_layout_attr_offset(layout));
  }
  put_char(printer, '>');
}

static void write_distinct(tn_printer *printer, const node *self) {
  put(printer, "distinct[");
  append_unsigned(&printer->out, distinct_number(printer, self));
  put(printer, "]<");
  if (self->children[0]->kind != TN_ATTR_UNIT)
    write_node(printer, self->children[0]);
  put_char(printer, '>');
}

// ---- Any node

void write_colon_type(tn_printer *printer, const node *type) {
  put(printer, " : ");
  write_node(printer, type);
}

static void write_without_type(tn_printer *printer, const node *self) {
  tn_attr attr = node_attr(self);
  switch (self->kind) {
  case TN_ATTR_UNIT:
    put(printer, "unit");
    break;
  case TN_ATTR_STRING:
    tn_print_string(printer, node_text(self));
    break;
  case TN_ATTR_SYMBOL_REF:
    write_symbol_ref(printer, tn_symbol_ref_attr_path(attr));
    break;
  case TN_ATTR_ARRAY:
    put_char(printer, '[');
    write_nodes(printer, (node_list){self->children, self->child_count}, HIDE_DEFAULT_TYPE);
    put_char(printer, ']');
    break;
  case TN_ATTR_DICTIONARY:
    write_dictionary(printer, tn_dictionary_attr_entries(attr));
    break;
  case TN_ATTR_DENSE_ARRAY:
    write_dense_array(printer, self);
    break;
  case TN_ATTR_DENSE_ELEMENTS:
  case TN_ATTR_DENSE_STRINGS:
  case TN_ATTR_DENSE_RESOURCE:
  case TN_ATTR_SPARSE_ELEMENTS:
    write_elements(printer, self);
    break;
  case TN_ATTR_AFFINE_MAP:
  case TN_ATTR_INTEGER_SET:
    write_affine(printer, self);
    break;
  case TN_ATTR_STRIDED_LAYOUT:
    write_strided_layout(printer, attr);
    break;
  case TN_ATTR_DISTINCT:
    write_distinct(printer, self);
    break;
  case NODE_KEPT_ALIAS:
    write_node(printer, self->children[0]);
    break;
  default:
    if (is_location(self))
      write_location(printer, self);
    else if (self->schema || is_opaque(self))
      write_dialect_item(printer, self);
    else
      write_builtin_type(printer, self);
  }
}

void write_out(tn_printer *printer, const node *self, type_display display) {
  if (self->kind == TN_ATTR_INTEGER || self->kind == TN_ATTR_FLOAT) {
    write_number(printer, self, display);
    return;
  }
  write_without_type(printer, self);
  if (display == HIDE_TYPE || (self->schema && !has_trailing_type(self->schema)))
    return;
  const node *type = type_node(tn_attr_type(node_attr(self)));
  if (type && !node_is(type, TN_TYPE_NONE))
    write_colon_type(printer, type);
}

// A longer text is made anew each time, so that nested nodes cannot fill memory with copies. When
// there are too many, all are forgotten, which keeps the table in the cache.
enum { LONGEST_KEPT_TEXT = 1024, MOST_KEPT_TEXTS = 1 << 14 };

typedef struct kept_text {
  size_t size;
  char data[];
} kept_text;

static __attribute__((noinline)) void write_and_keep(tn_printer *printer, const node *self,
                                                     type_display display, const void *key) {
  if (write_alias(printer, self))
    return;
  size_t start = printer->out.count;
  write_out(printer, self, display);
  size_t size = printer->out.count - start;
  if (size > LONGEST_KEPT_TEXT)
    return;
  if (printer->texts.count == MOST_KEPT_TEXTS) {
    tn_map_clear(&printer->texts);
    tn_arena_release(&printer->arena);
  }
  kept_text *text = arena_allocate(&printer->arena, sizeof(kept_text) + size);
  text->size = size;
  copy_bytes(text->data, printer->out.items + start, size);
  tn_map_put(&printer->texts, key, text);
}

void write_node_as(tn_printer *printer, const node *self, type_display display) {
  if (printer->collected) {
    write_alias(printer, self);
    return;
  }
  const void *key = (const char *)self + display;
  const kept_text *text = tn_map_get(&printer->texts, key);
  if (LIKELY(text))
    append_bytes(&printer->out, text->data, text->size);
  else
    write_and_keep(printer, self, display, key);
}

void write_node(tn_printer *printer, const node *self) { write_node_as(printer, self, SHOW_TYPE); }

void tn_print_type(tn_printer *printer, tn_type type) { write_node(printer, type_node(type)); }
void tn_print_attr(tn_printer *printer, tn_attr attr) { write_node(printer, attr_node(attr)); }

void tn_print_attr_without_type(tn_printer *printer, tn_attr attr) {
  write_node_as(printer, attr_node(attr), HIDE_TYPE);
}

// The text is the `companion` of the node, which nothing else uses in a type or an attribute.
const char *tn_attr_text(tn_attr attr) {
  node *self = (node *)attr_node(attr);
  const char *text = atomic_load(&self->companion);
  if (text)
    return text;
  tn_printer printer = {.context = self->context, .is_for_message = true};
  write_node(&printer, self);
  text = tn_string_attr_value(tn_string_attr(self->context, buffer_text(&printer.out))).data;
  printer_release(&printer);
  atomic_store(&self->companion, text);
  return text;
}

const char *tn_type_text(tn_type type) { return tn_attr_text(tn_type_attr(type)); }
