// Naming values and blocks as MLIR does.
//
// A region's own values are named before those of the regions in it, and of those the last come
// first. In the custom form, sibling regions all start from where their parent ended.
#include <ctype.h>
#include <stdlib.h>

#include "text/op_writer.h"

// A `name` member is one of these tags above a number or an index.
enum {
  NAME_BITS = 30,
  NAME_NUMBER = 0,   // `%7`
  NAME_ARGUMENT = 1, // `%arg7`
  NAME_TEXT = 2,     // an index into `texts`
  NAME_SLOTS = 3,    // an index into `slots`, which has one for each result of the op
};

// Where a result stands in its group of results, which share a name.
typedef struct result_slot {
  uint32_t name, offset, group_size;
} result_slot;

typedef struct name_request {
  tn_value *value;
  uint32_t name;
} name_request;

static uint32_t tagged(uint32_t tag, size_t payload) {
  return tag << NAME_BITS | (uint32_t)payload;
}
static uint32_t payload_of(uint32_t name) { return name & ((1U << NAME_BITS) - 1); }

static void spell(const tn_namer *self, buffer *out, uint32_t name) {
  if (name >> NAME_BITS == NAME_ARGUMENT)
    append(out, "arg");
  if (name >> NAME_BITS <= NAME_ARGUMENT)
    append_unsigned(out, payload_of(name));
  else if (payload_of(name) < self->texts.count)
    append_string(out, self->texts.items[payload_of(name)]);
}

// ---- Names that are words

// Takes the text in `scratch`, with a suffix if it is taken.
static uint32_t take_unique(tn_namer *self) {
  size_t stem_size = self->scratch.count;
  while (text_map_get(&self->taken, buffer_text(&self->scratch), NULL)) {
    self->scratch.count = stem_size;
    append_char(&self->scratch, '_');
    append_unsigned(&self->scratch, self->next.conflicts++);
  }
  tn_string text = {arena_copy(&self->arena, self->scratch.items, self->scratch.count),
                    self->scratch.count};
  *text_map_slot(&self->taken, text, NULL) = self;
  TN_PUSH(self->in_scope, text);
  TN_PUSH(self->texts, text);
  return tagged(NAME_TEXT, self->texts.count - 1);
}

void tn_name_value(tn_namer *namer, tn_value *value, const char *name) {
  namer->scratch.count = 0;
  append(&namer->scratch, isdigit((unsigned char)*name) ? "_" : "");
  for (const char *at = name; *at; at++) {
    if (isalnum((unsigned char)*at) || strchr("$._-", *at))
      append_char(&namer->scratch, *at);
    else if (*at == ' ')
      append_char(&namer->scratch, '_');
    else
      append_format(&namer->scratch, "%X", (unsigned char)*at);
  }
  bool is_wanted = namer->wanted_region
                       ? !value->op && value_block(value)->region == namer->wanted_region
                       : value->op != NULL;
  if (is_wanted)
    TN_PUSH(namer->requests,
            (name_request){value, *name ? take_unique(namer) : namer->next.values++});
}

// Asks the op for the names of its results, or of the arguments in `region` if that is not NULL.
static void ask_op(tn_namer *self, tn_op *op, const tn_region *region) {
  const tn_op_def *definition = op->kind->definition;
  self->requests.count = 0;
  self->wanted_region = region;
  if (!self->is_generic && definition && definition->name_values)
    definition->name_values(self, op);
}

// ---- Results and arguments

// Each result that has a name starts a group, as does the first.
static void name_result_groups(tn_namer *self, tn_op *op) {
  size_t first = self->slots.count;
  for (size_t i = 0; i < op->result_count; i++)
    TN_PUSH(self->slots, (result_slot){0});
  result_slot *slots = self->slots.items + first;
  TN_FOR_EACH (request, self->requests)
    if (request->value->op == op)
      slots[request->value->position] = (result_slot){request->name, 0, 1};
  if (!slots->group_size)
    *slots = (result_slot){self->next.values++, 0, 1};
  for (size_t i = 1, start = 0; i < op->result_count; i++) {
    start = slots[i].group_size ? i : start;
    slots[start].group_size = (uint32_t)(i - start + 1);
    slots[i].name = slots[start].name;
    slots[i].offset = (uint32_t)(i - start);
  }
  op->name = tagged(NAME_SLOTS, first);
}

static inline void name_results(tn_namer *self, tn_op *op) {
  if (!op->result_count)
    return;
  ask_op(self, op, NULL);
  if (!self->requests.count)
    op->name = self->next.values++;
  else if (op->result_count == 1)
    op->name = self->requests.items->name;
  else
    name_result_groups(self, op);
}

// In the custom form, an op may ask for a name like `%arg0` too.
static uint32_t next_argument_name(tn_namer *self) {
  uint32_t name = tagged(NAME_ARGUMENT, self->next.arguments++);
  if (self->is_generic)
    return name;
  self->scratch.count = 0;
  spell(self, &self->scratch, name);
  return take_unique(self);
}

static void name_arguments(tn_namer *self, const tn_block *block) {
  for (size_t i = 0; i < block->argument_count; i++) {
    block_argument *argument = (block_argument *)block->arguments[i];
    if (argument->name == UINT32_MAX)
      argument->name = block->previous ? self->next.values++ : next_argument_name(self);
  }
}

// ---- Regions

static void name_region(tn_namer *self, tn_region *region);

static void name_regions_of(tn_namer *self, tn_op *op) {
  for (size_t i = op->region_count; i--;) {
    name_counters start = self->next;
    name_region(self, &op_regions(op)[i]);
    if (!self->is_generic)
      self->next = start;
  }
}

static void name_region(tn_namer *self, tn_region *region) {
  size_t scope = self->in_scope.count;
  uint32_t block_count = 0;
  FOR_EACH_BLOCK (block, region) {
    block->name = block_count++;
    for (size_t i = 0; i < block->argument_count; i++)
      ((block_argument *)block->arguments[i])->name = UINT32_MAX;
  }
  ask_op(self, region->op, region);
  TN_FOR_EACH (request, self->requests)
    ((block_argument *)request->value)->name = request->name;

  size_t outer_holders = self->holders.count;
  FOR_EACH_BLOCK (block, region) {
    name_arguments(self, block);
    FOR_EACH_OP (op, block) {
      name_results(self, op);
      if (op->region_count)
        TN_PUSH(self->holders, op);
    }
  }
  while (self->holders.count > outer_holders)
    name_regions_of(self, TN_POP(self->holders));
  while (self->in_scope.count > scope)
    *text_map_slot(&self->taken, TN_POP(self->in_scope), NULL) = NULL;
}

void name_values(tn_namer *self, tn_op *op, name_counters first) {
  enum { MANY_TEXTS = 1024 };
  if (self->taken.count > MANY_TEXTS || self->in_scope.count) {
    text_map_clear(&self->taken);
    tn_arena_release(&self->arena);
  }
  self->next = first;
  self->texts.count = self->slots.count = self->in_scope.count = 0;
  name_results(self, op);
  name_regions_of(self, op);
}

void count_names(const tn_op *op, name_counters *counts) {
  counts->values += op->result_count > 0;
  for (size_t i = 0; i < op->region_count; i++)
    FOR_EACH_BLOCK (block, &op_regions(op)[i])
      *(block->previous ? &counts->values : &counts->arguments) += block->argument_count;
}

void namer_release(tn_namer *self) {
  TN_RELEASE(self->texts);
  TN_RELEASE(self->slots);
  TN_RELEASE(self->in_scope);
  TN_RELEASE(self->requests);
  TN_RELEASE(self->holders);
  TN_RELEASE(self->scratch);
  text_map_release(&self->taken);
  tn_arena_release(&self->arena);
}

// ---- Writing names

// The slot of a result. Its `group_size` is right for the first of a group.
static result_slot slot_of(const tn_namer *self, const tn_op *op, uint32_t position) {
  size_t index = (size_t)payload_of(op->name) + position;
  if (op->name >> NAME_BITS == NAME_SLOTS && index < self->slots.count)
    return self->slots.items[index];
  return (result_slot){op->name, position, op->result_count};
}

void tn_print_value(tn_printer *printer, const tn_value *value) {
  if (printer->collected)
    return;
  if (UNLIKELY(!value)) {
    put(printer, "<<NULL VALUE>>");
    return;
  }
  const tn_namer *names = &printer->ops->namer;
  result_slot slot = value->op ? slot_of(names, value->op, value->position)
                               : (result_slot){((const block_argument *)value)->name, 0, 1};
  put_char(printer, '%');
  spell(names, &printer->out, slot.name);
  if (slot.offset || slot.group_size > 1) {
    put_char(printer, '#');
    append_unsigned(&printer->out, slot.offset);
  }
}

void write_result_names(tn_printer *printer, const tn_op *op) {
  const tn_namer *names = &printer->ops->namer;
  for (uint32_t position = 0; position < op->result_count;) {
    result_slot slot = slot_of(names, op, position);
    put(printer, position ? ", %" : "%");
    spell(names, &printer->out, slot.name);
    if (slot.group_size > 1) {
      put_char(printer, ':');
      append_unsigned(&printer->out, slot.group_size);
    }
    position += MAX(slot.group_size, 1);
  }
}

void tn_print_block_name(tn_printer *printer, const tn_block *block) {
  put(printer, block ? "^bb" : "^INVALIDBLOCK");
  if (block)
    append_unsigned(&printer->out, block->name);
}
