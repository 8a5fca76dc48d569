// Writes a dialect's types and attributes, whether or not a plugin defines them.
#include "text/builtin_syntax.h"

static bool ends_with(const buffer *out, const char *ending) {
  size_t size = strlen(ending);
  return out->count >= size && memcmp(out->items + out->count - size, ending, size) == 0;
}

// A symbol keeps its spelling unless a pass has replaced it. Aliases and numbers are the writer's.
static void write_mention(tn_printer *printer, const node *mention, const opaque_span *span,
                          const char *text) {
  if (mention == span->symbol)
    append_bytes(&printer->out, text + span->start, span->size);
  else if (is_location(mention) && ends_with(&printer->out, "loc("))
    write_location_part(printer, mention);
  else
    write_node(printer, mention);
}

static void write_kept_text(tn_printer *printer, const node *self) {
  tn_string text = opaque_text(self);
  const opaque_span *span = node_bytes(self);
  size_t done = 0;
  for (size_t i = 1; i < self->child_count; i++, span++) {
    append_bytes(&printer->out, text.data + done, span->start - done);
    write_mention(printer, self->children[i], span, text.data);
    done = span->start + span->size;
  }
  append_bytes(&printer->out, text.data + done, text.size - done);
}

// Whether the text, which a NUL follows, is a name and perhaps something in angle brackets.
static bool can_follow_dot(const node *self, const char *text, const char *end) {
  if (!char_is(*text, CHAR_WORD_START) || *text == '_')
    return false;
  while (char_is(*text, CHAR_WORD) && *text != '$')
    text++;
  if (*text != '<' || end[-1] != '>')
    return text == end;
  // Kept text may be like `name<a> or <b>`.
  const char *mistake;
  return self->schema || match_bracket(text, &mistake) == end;
}

void write_dialect_item(tn_printer *printer, const node *self) {
  size_t start = printer->out.count;
  put_char(printer, node_is_type(self) ? '!' : '#');
  if (self->schema) {
    append_string(&printer->out, self->schema->name);
    write_data_body(printer, self);
  } else {
    write_kept_text(printer, self);
  }
  tn_string all = buffer_text(&printer->out);
  char *dot = strchr(printer->out.items + start, '.');
  if (!can_follow_dot(self, dot + 1, all.data + all.size)) {
    *dot = '<';
    put_char(printer, '>');
  }
}
