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
  const char *name; // with its `#` or `!`; NULL if the node is written out
  uint32_t name_size;
  uint32_t number;  // of a distinct attribute
  bool can_wait;    // only the locations of ops use it, so it is defined after the ops
  bool is_numbered; // the handles in it have been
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
  TN_VECTOR(entry *) used;  // those with a stem, in the order of first use
  TN_VECTOR(family *) families;
  text_map kept_names; // that the text of an undefined dialect uses -> the entry that has it
  bool has_aliases;
  uint32_t distinct_count;
  TN_VECTOR(const node *) resource_keys;
} alias_table;

enum { PAGE_ENTRIES = 64 };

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

static entry *visit(alias_table *table, const node *visited, bool can_wait) {
  entry *self = find_entry(table, visited);
  if (self) {
    if (!can_wait)
      forbid_waiting(self);
    return self;
  }
  self = add_entry(table, visited);
  *self = (entry){.node = visited, .can_wait = can_wait, .depth = has_stem(visited)};
  if (self->depth && table->has_aliases)
    TN_PUSH(table->used, self);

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
  return self;
}

// ---- Naming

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

static int compare_families(const void *first, const void *second) {
  const family *a = *(family *const *)first, *b = *(family *const *)second;
  if (a->depth != b->depth)
    return a->depth < b->depth ? -1 : 1;
  return a->is_type != b->is_type ? b->is_type - a->is_type : compare_text(a->stem, b->stem);
}

static void sort_into_families(alias_table *table) {
  text_map found = {0};
  TN_FOR_EACH (each, table->used) {
    entry *member = *each;
    family key = {member->depth, names_type(member->node), stem_of(member->node), {0}};
    // NOLINTNEXTLINE(performance-no-int-to-ptr): a role is only compared
    void **slot = text_map_slot(&found, key.stem, (void *)(2 * (uintptr_t)key.depth + key.is_type));
    if (!*slot) {
      *slot = arena_copy(&table->arena, &key, sizeof key);
      TN_PUSH(table->families, *slot);
    }
    TN_PUSH(((family *)*slot)->members, member);
  }
  text_map_release(&found);
  if (table->families.count)
    qsort((void *)table->families.items, table->families.count, sizeof(family *), compare_families);
}

static void set_name(entry *self, tn_string name) {
  self->name = name.data;
  self->name_size = (uint32_t)name.size;
}

static void claim_kept_names(alias_table *table) {
  TN_FOR_EACH (each, table->used) {
    if ((*each)->node->kind != NODE_KEPT_ALIAS)
      continue;
    void **owner = text_map_slot(&table->kept_names, node_text((*each)->node), NULL);
    if (!*owner) {
      *owner = *each;
      set_name(*each, node_text((*each)->node));
    }
  }
}

// `#stem`, `#stem1`, `#stem2` and so on, but for the names that are kept.
static void give_next_name(alias_table *table, const family *group, size_t *count, entry *self) {
  buffer *name = &table->collector.out;
  do {
    name->count = 0;
    append_char(name, group->is_type ? '!' : '#');
    append_string(name, group->stem);
    if (char_is(TN_LAST(*name), CHAR_DIGIT))
      append_char(name, '_');
    if ((*count)++)
      append_unsigned(name, *count - 1);
  } while (table->kept_names.count && text_map_get(&table->kept_names, buffer_text(name), NULL));
  set_name(self, (tn_string){arena_copy(&table->arena, name->items, name->count), name->count});
}

static void name_aliases(alias_table *table) {
  sort_into_families(table);
  claim_kept_names(table);
  text_map counts = {0};
  TN_FOR_EACH (group, table->families) {
    void **count = text_map_slot(&counts, (*group)->stem, NULL);
    if (!*count)
      *count = ARENA_NEW(&table->arena, size_t);
    TN_FOR_EACH (member, (*group)->members)
      if (!(*member)->name)
        give_next_name(table, *group, *count, *member);
  }
  text_map_release(&counts);
}

// ---- Numbering

// Distinct attributes and resources come in the order in which their text is written.
static void number_handles(alias_table *table, entry *self) {
  if (self->is_numbered || !(self->node->flags & NODE_HAS_HANDLE))
    return;
  self->is_numbered = true;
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
  TN_RELEASE(table->used);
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
  append_bytes(&printer->out, known->name, known->name_size);
  return true;
}

static void write_definitions(tn_printer *printer, bool can_wait) {
  TN_FOR_EACH (group, printer->aliases->families)
    TN_FOR_EACH (member, (*group)->members) {
      if ((*member)->can_wait != can_wait)
        continue;
      append_bytes(&printer->out, (*member)->name, (*member)->name_size);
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
