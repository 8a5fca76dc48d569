// Chooses, names and defines aliases, and numbers distinct attributes, all in MLIR's order.
//
// A node's depth is 0 if it neither has an alias nor holds one, and otherwise one more than that of
// the deepest node in it. Definitions are sorted by depth, so each comes after those that it uses;
// then types come before attributes, then the names decide, and then the order of first use.
#include <stdlib.h>

#include "text/builtin_syntax.h"
#include "text/op_writer.h"

// What is known of a node that has NODE_HAS_ALIAS.
typedef struct entry {
  const node *node;
  struct entry **parts; // what it mentions, in the order of its text
  uint32_t part_count;
  uint32_t depth;
  const tn_string *name; // with its `#` or `!`, but without `suffix`; NULL if it is written out
  uint32_t suffix;       // 0 for none
  uint32_t number;       // of a distinct attribute
  bool can_wait;         // only the locations of ops use it, so it is defined after the ops
  bool awaits_numbers;   // it is or holds a distinct attribute or a resource that has none yet
} entry;

// The aliases of one depth, kind and stem, in the order of first use.
typedef struct family {
  uint32_t depth;
  bool is_type;
  tn_string stem;
  TN_VECTOR(entry *) members;
} family;

typedef struct alias_table {
  tn_printer collector;  // lists what a dialect's type or attribute mentions
  collected_nodes stack; // the parts of the nodes that are being visited
  tn_arena arena;
  TN_VECTOR(entry *) pages; // of entries, by the serial numbers of their nodes; NULL if all unused
  TN_VECTOR(entry *) kept;  // those that would keep their names
  text_map family_index;    // a stem, in the role of a depth and a kind -> its family
  TN_VECTOR(family *) families;
  text_map kept_names; // that the text of an undefined dialect uses -> the entry that has it
  bool has_aliases;
  uint32_t distinct_count;
  TN_VECTOR(const node *) resource_keys;
} alias_table;

enum { PAGE_ENTRIES = 64, LOOK_AHEAD = 8 };

// The entry of a node that has been visited, or NULL.
static entry *find_entry(const alias_table *table, const node *self) {
  size_t page = self->serial / PAGE_ENTRIES;
  if (!table || page >= table->pages.count || !table->pages.items[page])
    return NULL;
  entry *found = table->pages.items[page] + self->serial % PAGE_ENTRIES;
  return found->node == self ? found : NULL;
}

static entry *add_entry(alias_table *table, const node *self) {
  size_t page = self->serial / PAGE_ENTRIES;
  while (table->pages.count <= page)
    TN_PUSH(table->pages, NULL);
  if (!table->pages.items[page])
    table->pages.items[page] = ARENA_ARRAY(&table->arena, entry, PAGE_ENTRIES);
  return table->pages.items[page] + self->serial % PAGE_ENTRIES;
}

// ---- Visiting

static bool has_stem(const node *self) { return self->kind == NODE_KEPT_ALIAS || alias_stem(self); }

static void forbid_waiting(entry *self) {
  if (!self->can_wait)
    return;
  self->can_wait = false;
  for (size_t i = 0; i < self->part_count; i++)
    forbid_waiting(self->parts[i]);
}

// A dialect decides the order of its parameters in the text, so ask it to write them.
static void push_parts(alias_table *table, const node *self) {
  tn_printer *collector = &table->collector;
  if (self->schema) {
    collector->out.count = 0;
    write_out(collector, self, SHOW_TYPE);
    return;
  }
  size_t first = is_opaque(self); // its type comes last
  for (size_t i = first; i < self->child_count + first; i++) {
    const node *child = self->children[i < self->child_count ? i : 0];
    if (child)
      write_alias(collector, child);
  }
}

// In MLIR, a type that stands as an attribute is wrapped in one, which adds to the depth.
static bool wraps_types(const node *self) {
  return self->kind == TN_ATTR_ARRAY || self->kind == TN_ATTR_DICTIONARY ||
         self->kind == TN_ATTR_DISTINCT || self->kind == TN_ATTR_FUSED_LOCATION;
}

// A kept name is sorted by what its writer started from: itself, without the digits at its end.
static tn_string stem_of(const node *self) {
  if (self->kind != NODE_KEPT_ALIAS)
    return tn_str(alias_stem(self));
  tn_string stem = {node_text(self).data + 1, self->byte_count - 1};
  while (stem.size && char_is(stem.data[stem.size - 1], CHAR_DIGIT))
    stem.size--;
  return stem.size ? stem : tn_str("alias");
}

static bool names_type(const node *self) {
  return self->kind == NODE_KEPT_ALIAS ? *node_text(self).data == '!' : node_is_type(self);
}

// MLIR orders a family by when each visit starts. No member holds another, since they have one
// depth, so the visits end in that order too.
static void join_family(alias_table *table, entry *member) {
  family key = {member->depth, names_type(member->node), stem_of(member->node), {0}};
  // NOLINTNEXTLINE(performance-no-int-to-ptr): a role is only compared
  const void *role = (void *)(2 * (uintptr_t)key.depth + key.is_type);
  void **slot = text_map_slot(&table->family_index, key.stem, role);
  if (!*slot) {
    *slot = arena_copy(&table->arena, &key, sizeof key);
    TN_PUSH(table->families, *slot);
  }
  TN_PUSH(((family *)*slot)->members, member);
  if (member->node->kind == NODE_KEPT_ALIAS)
    TN_PUSH(table->kept, member);
}

static entry *visit(alias_table *table, const node *visited, bool can_wait) {
  entry *self = find_entry(table, visited);
  if (self) {
    if (!can_wait)
      forbid_waiting(self);
    return self;
  }
  self = add_entry(table, visited);
  bool is_aliased = has_stem(visited);
  *self = (entry){.node = visited,
                  .can_wait = can_wait,
                  .depth = is_aliased,
                  .awaits_numbers = visited->flags & NODE_HAS_HANDLE};

  size_t base = table->stack.count;
  push_parts(table, visited);
  size_t count = table->stack.count - base;
  self->parts = ARENA_ARRAY(&table->arena, entry *, count);
  for (size_t i = 0; i < count; i++) {
    entry *part = visit(table, table->stack.items[base + i].node, can_wait);
    self->parts[self->part_count++] = part;
    uint32_t levels = node_is_type(part->node) && wraps_types(visited) ? 2 : 1;
    if (part->depth)
      self->depth = MAX(self->depth, part->depth + levels);
  }
  table->stack.count = base;
  if (is_aliased && table->has_aliases)
    join_family(table, self);
  return self;
}

// ---- Naming

static int compare_families(const void *first, const void *second) {
  const family *a = *(family *const *)first, *b = *(family *const *)second;
  if (a->depth != b->depth)
    return a->depth < b->depth ? -1 : 1;
  return a->is_type != b->is_type ? b->is_type - a->is_type : compare_text(a->stem, b->stem);
}

static const tn_string *keep_name(alias_table *table, tn_string name) {
  name.data = arena_copy(&table->arena, name.data, name.size);
  return arena_copy(&table->arena, &name, sizeof name);
}

static void append_name(buffer *out, const entry *self) {
  append_string(out, *self->name);
  if (self->suffix)
    append_unsigned(out, self->suffix);
}

static void claim_kept_names(alias_table *table) {
  TN_FOR_EACH (each, table->kept) {
    void **owner = text_map_slot(&table->kept_names, node_text((*each)->node), NULL);
    if (!*owner) {
      *owner = *each;
      (*each)->name = keep_name(table, node_text((*each)->node));
    }
  }
}

static bool takes_kept_name(alias_table *table, const entry *self) {
  buffer *name = &table->collector.out;
  name->count = 0;
  append_name(name, self);
  return text_map_get(&table->kept_names, buffer_text(name), NULL);
}

// `#stem`, `#stem1`, `#stem2` and so on, but for the names that are kept.
static void name_family(alias_table *table, const family *group, uint32_t *count) {
  buffer *text = &table->collector.out;
  text->count = 0;
  append_char(text, group->is_type ? '!' : '#');
  append_string(text, group->stem);
  if (char_is(TN_LAST(*text), CHAR_DIGIT))
    append_char(text, '_');
  const tn_string *name = keep_name(table, buffer_text(text));
  TN_FOR_EACH (member, group->members) {
    if ((*member)->name)
      continue;
    (*member)->name = name;
    do
      (*member)->suffix = (*count)++;
    while (table->kept_names.count && takes_kept_name(table, *member));
  }
}

static void name_aliases(alias_table *table) {
  if (table->families.count)
    qsort((void *)table->families.items, table->families.count, sizeof(family *), compare_families);
  claim_kept_names(table);
  text_map counts = {0};
  TN_FOR_EACH (group, table->families) {
    void **count = text_map_slot(&counts, (*group)->stem, NULL);
    if (!*count)
      *count = ARENA_NEW(&table->arena, uint32_t);
    name_family(table, *group, *count);
  }
  text_map_release(&counts);
}

// ---- Numbering

// Distinct attributes and resources come in the order in which their text is written.
static void number_handles(alias_table *table, entry *self) {
  if (!self->awaits_numbers)
    return;
  self->awaits_numbers = false;
  const node *handle = self->node;
  if (handle->kind == TN_ATTR_DISTINCT)
    self->number = table->distinct_count++;
  else if (handle->kind == TN_ATTR_DENSE_RESOURCE)
    TN_PUSH(table->resource_keys, attr_node(tn_string_attr(handle->context, node_text(handle))));
  for (size_t i = 0; i < self->part_count; i++)
    if (!self->parts[i]->name)
      number_handles(table, self->parts[i]);
}

static void number_definitions(alias_table *table, bool can_wait) {
  TN_FOR_EACH (group, table->families)
    TN_FOR_EACH (member, (*group)->members)
      if ((*member)->can_wait == can_wait)
        number_handles(table, *member);
}

alias_table *alias_table_create(tn_context *context, const tn_write_options *options,
                                const collected_nodes *collected) {
  alias_table *table = NEW(alias_table);
  table->collector =
      (tn_printer){.context = context, .options = *options, .collected = &table->stack};
  table->has_aliases = !(options->flags & TN_WRITE_LOCAL_SCOPE);
  TN_VECTOR(entry *) with_handles = {0};
  TN_FOR_EACH (use, *collected) {
    if (collected->items + collected->count - use > LOOK_AHEAD)
      __builtin_prefetch(&use[LOOK_AHEAD].node->serial);
    entry *used = visit(table, use->node, use->can_wait);
    if (use->node->flags & NODE_HAS_HANDLE)
      TN_PUSH(with_handles, used);
  }
  name_aliases(table);

  number_definitions(table, false);
  TN_FOR_EACH (used, with_handles)
    if (!(*used)->name)
      number_handles(table, *used);
  TN_RELEASE(with_handles);
  number_definitions(table, true);
  return table;
}

void alias_table_destroy(alias_table *table) {
  if (!table)
    return;
  TN_FOR_EACH (group, table->families)
    TN_RELEASE((*group)->members);
  TN_RELEASE(table->families);
  TN_RELEASE(table->kept);
  text_map_release(&table->family_index);
  TN_RELEASE(table->stack);
  TN_RELEASE(table->resource_keys);
  text_map_release(&table->kept_names);
  TN_RELEASE(table->pages);
  tn_arena_release(&table->arena);
  printer_release(&table->collector);
  tn_free(table);
}

// ---- Writing

// Those that the table lacks are numbered as they come.
size_t distinct_number(tn_printer *printer, const node *self) {
  const entry *known = find_entry(printer->aliases, self);
  if (known)
    return known->number;
  void **rank = tn_map_slot(&printer->unnumbered, self);
  if (!*rank)
    *rank = (void *)printer->unnumbered.count; // NOLINT(performance-no-int-to-ptr): never followed
  return (printer->aliases ? printer->aliases->distinct_count : 0) + (size_t)*rank - 1;
}

bool write_alias(tn_printer *printer, const node *self) {
  // Written out in full, a node that shares its parts through aliases can be endless.
  enum { LONGEST_MESSAGE_TEXT = 1 << 16 };
  if (printer->collected && self->flags & NODE_HAS_ALIAS)
    TN_PUSH(*printer->collected, (collected_node){self, false});
  if (printer->collected || !(self->flags & NODE_IS_ABBREVIATED))
    return printer->collected;
  if (printer->is_for_message && printer->out.count > LONGEST_MESSAGE_TEXT) {
    put(printer, "...");
    return true;
  }
  const entry *known = find_entry(printer->aliases, self);
  if (!known || !known->name)
    return false;
  append_name(&printer->out, known);
  return true;
}

static void write_definitions(tn_printer *printer, bool can_wait) {
  TN_FOR_EACH (group, printer->aliases->families)
    TN_FOR_EACH (member, (*group)->members) {
      if ((*member)->can_wait != can_wait)
        continue;
      append_name(&printer->out, *member);
      put(printer, " = ");
      write_out(printer, (*member)->node, SHOW_TYPE);
      put_char(printer, '\n');
      flush_if_full(printer);
    }
}

void write_file_header(tn_printer *printer) {
  if (printer->aliases)
    write_definitions(printer, false);
}

void write_file_footer(tn_printer *printer) {
  if (!printer->aliases || !printer->aliases->has_aliases)
    return;
  write_definitions(printer, true);
  write_file_metadata(printer, TN_AS(node_list, printer->aliases->resource_keys));
}
