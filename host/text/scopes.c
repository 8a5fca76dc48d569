// The names of values and blocks while they are read. As in MLIR, a value's name lasts to the end
// of its region and may not be defined again within it; a block's name is seen in its region alone.
#include <tenon/text.h>

#include "text/op_reader.h"
#include "text/tokens.h"

enum { PAGE_ENTRIES = 64, MOST_DIGITS = 7 };

// Takes the number off the end of a name; or returns SIZE_MAX, if it has none that is fit to index.
static inline size_t take_number(tn_string *name) {
  size_t number = 0, digits = 0;
  const char *end = name->data + name->size;
  for (size_t unit = 1; digits <= MOST_DIGITS && char_is(end[-1], CHAR_DIGIT); unit *= 10, digits++)
    number += unit * (size_t)(*--end - '0');
  name->size -= digits;
  return !digits || digits > MOST_DIGITS || (*end == '0' && digits > 1) ? SIZE_MAX : number;
}

// The first few stems get a series; NULL for any other.
static inline name_series *series_of(name_table *table, tn_string stem) {
  for (name_series *series = table->series; series < table->series + MOST_SERIES; series++) {
    if (!series->stem.size)
      series->stem = stem;
    size_t same = series->stem.size == stem.size; // all start with one sigil
    while (same && same < stem.size && series->stem.data[same] == stem.data[same])
      same++;
    if (same == stem.size)
      return series;
  }
  return NULL;
}

static name_entry *other_entry(op_reader *self, name_table *table, tn_string name) {
  size_t place = take_last_digit(&name);
  void **siblings = text_map_slot(&table->others, name, NULL);
  if (!*siblings)
    *siblings = ARENA_ARRAY(&self->scratch, name_entry, TEXT_MAP_SIBLINGS);
  return (name_entry *)*siblings + place;
}

static inline name_entry *entry_of(op_reader *self, name_table *table, tn_string name) {
  tn_string stem = name;
  size_t number = take_number(&stem);
  name_series *series = number == SIZE_MAX ? NULL : series_of(table, stem);
  if (!series)
    return other_entry(self, table, name);
  while (UNLIKELY(series->pages.count <= number / PAGE_ENTRIES))
    TN_PUSH(series->pages, NULL);
  name_entry **page = &series->pages.items[number / PAGE_ENTRIES];
  if (UNLIKELY(!*page))
    *page = ARENA_ARRAY(&self->scratch, name_entry, PAGE_ENTRIES);
  return *page + number % PAGE_ENTRIES;
}

void name_table_release(name_table *table) {
  for (size_t i = 0; i < MOST_SERIES; i++)
    TN_RELEASE(table->series[i].pages);

  text_map_release(&table->others);
}

// ---- Scopes

name_scope open_scope(op_reader *self) {
  name_scope outer = {self->live_values.count, self->shadowed_blocks.count, self->region};
  self->region = ++self->region_count;
  return outer;
}

bool close_scope(tn_parser *parser, name_scope outer) {
  op_reader *self = parser->ops;
  for (size_t i = outer.blocks; i < self->shadowed_blocks.count; i++) {
    const shadowed_name *name = &self->shadowed_blocks.items[i];
    if (!name->entry->block->region)
      return fail_at(parser, name->at, "reference to an undefined block '%.*s'",
                     TN_STRING_ARGS(name_at(name->at)));
  }
  while (self->live_values.count > outer.values)
    *TN_POP(self->live_values) = (name_entry){0};
  while (self->shadowed_blocks.count > outer.blocks) {
    const shadowed_name *name = &TN_POP(self->shadowed_blocks);
    *name->entry = name->before;
  }
  self->region = outer.region;
  return true;
}

bool check_forward_uses(tn_parser *parser) {
  const op_reader *self = parser->ops;
  const char *first = NULL;
  TN_FOR_EACH (use, self->forward_uses)
    if (use->placeholder && (!first || use->at < first))
      first = use->at;
  return !first || fail_at(parser, first, "use of undeclared SSA value name '%.*s'",
                           TN_STRING_ARGS(name_at(first)));
}

// ---- Values

bool read_operand_use(tn_parser *parser, group_draft *group) {
  tn_string name = *parser->cursor == '%' ? peek_prefixed(parser) : (tn_string){0};
  if (name.size < 2)
    return fail_expected(parser, "a value");
  op_reader *self = parser->ops;
  operand_use use = {entry_of(self, &self->values, name), name.data, 0};
  skip_text(parser, name);
  if (UNLIKELY(*parser->cursor == '#') && char_is(parser->cursor[1], CHAR_DIGIT)) {
    uint64_t number = 0;
    parser->cursor++;
    if (!read_count(parser, UINT32_MAX, &number))
      return false;
    use.number = (uint32_t)number;
  }
  TN_PUSH(group->operands, use);
  return true;
}

static tn_value *defined_value(tn_parser *parser, const name_entry *entry, const char *at,
                               uint32_t number, tn_type type) {
  if (UNLIKELY(number >= entry->count)) {
    fail_at(parser, at, "'%.*s' has no result #%u, as it names only %u",
            TN_STRING_ARGS(name_at(at)), number, entry->count);
    return NULL;
  }
  tn_value *value = entry->value + number;
  if (LIKELY(!type || value->type == type))
    return value;
  fail_at(parser, at, "use of value '%.*s' expects different type than prior uses: '%s' vs '%s'",
          TN_STRING_ARGS(name_at(at)), tn_type_text(type), tn_type_text(value->type));
  tn_report(parser->context, TN_NOTE, tn_value_location(value), "the value is defined here");
  return NULL;
}

tn_value *resolve_operand(tn_parser *parser, const operand_use *use, tn_type type) {
  name_entry *entry = use->entry;
  if (LIKELY(entry->value))
    return defined_value(parser, entry, use->at, use->number, type);
  if (!type) {
    fail_at(parser, use->at, "'%.*s' is not defined yet, and no type follows for it",
            TN_STRING_ARGS(name_at(use->at)));
    return NULL;
  }
  op_reader *self = parser->ops;
  tn_value *placeholder = argument_allocate(&self->scratch, type, NULL);
  TN_PUSH(self->forward_uses, (forward_use){placeholder, use->at, use->number, entry->forward});
  entry->forward = (uint32_t)self->forward_uses.count;
  self->open_forward_uses++;
  return placeholder;
}

static bool resolve_forward_uses(tn_parser *parser, name_entry *entry) {
  op_reader *self = parser->ops;
  while (entry->forward) {
    forward_use *use = &self->forward_uses.items[entry->forward - 1];
    tn_value *value = defined_value(parser, entry, use->at, use->number, use->placeholder->type);
    if (!value)
      return false;
    value_replace_uses(use->placeholder, value);
    use->placeholder = NULL;
    entry->forward = use->earlier;
    self->open_forward_uses--;
  }
  if (!self->open_forward_uses)
    self->forward_uses.count = 0;
  return true;
}

bool define_values(tn_parser *parser, const char *at, tn_value *first, uint32_t count) {
  op_reader *self = parser->ops;
  name_entry *entry = entry_of(self, &self->values, name_at(at));
  if (UNLIKELY(entry->value)) {
    fail_at(parser, at, "redefinition of SSA value '%.*s'", TN_STRING_ARGS(name_at(at)));
    tn_report(parser->context, TN_NOTE, tn_value_location(entry->value), "previously defined here");
    return false;
  }
  TN_PUSH(self->live_values, entry);
  entry->value = first;
  entry->count = count;
  return LIKELY(!entry->forward) || resolve_forward_uses(parser, entry);
}

// ---- Blocks

tn_block *read_block_name(tn_parser *parser) {
  tn_string name = *parser->cursor == '^' ? peek_prefixed(parser) : (tn_string){0};
  if (name.size < 2) {
    fail_expected(parser, "a block's name");
    return NULL;
  }
  op_reader *self = parser->ops;
  name_entry *entry = entry_of(self, &self->blocks, name);
  if (entry->region != self->region) {
    TN_PUSH(self->shadowed_blocks, (shadowed_name){entry, *entry, name.data});
    *entry = (name_entry){.block = block_allocate(&self->arena), .region = self->region};
  }
  skip_text(parser, name);
  return entry->block;
}
