// The top level of a file.
//
// In a large file, the bodies of functions are skipped at first and then read by several threads.
// That rests on guesses, so if anything at all goes wrong the file is read again in plain order:
// the result and the errors are thus the same at any number of threads.
#include <stdlib.h>

#include <tenon/text.h>

#include "ir/diagnostics.h"
#include "text/op_reader.h"

enum { BYTES_PER_OP = 64 };

// One thread's parser. The first reads the top level, and the others read bodies.
typedef struct crew_member {
  _Alignas(CACHE_LINE) tn_parser parser;
  op_reader ops;
  bool has_failed;
} crew_member;

typedef struct file_reader {
  file_scope file;
  crew_member *crew;
  unsigned crew_size;
} file_reader;

static void file_reader_init(file_reader *self, const source *text, unsigned body_readers) {
  *self = (file_reader){.crew_size = 1 + body_readers};
  self->crew = allocate_aligned(self->crew_size * sizeof(crew_member));
  for (crew_member *member = self->crew; member < self->crew + self->crew_size; member++) {
    reader_init(&member->parser, text, &self->file);
    member->parser.ops = &member->ops;
    member->ops.arena = context_borrow_arena(member->parser.context);
  }
  self->crew->ops.default_dialect = "builtin";
  self->crew->ops.may_defer = body_readers;
}

static void file_scope_release(file_scope *file) {
  text_map_release(&file->aliases);
  tn_arena_release(&file->arena);
}

static void file_reader_release(file_reader *self) {
  for (crew_member *member = self->crew; member < self->crew + self->crew_size; member++) {
    op_reader *ops = &member->ops;
    context_return_arena(member->parser.context, ops->arena);
    tn_arena_release(&ops->scratch);
    name_table_release(&ops->values);
    name_table_release(&ops->blocks);
    text_map_release(&ops->kinds);
    TN_RELEASE(ops->live_values);
    TN_RELEASE(ops->shadowed_blocks);
    TN_RELEASE(ops->forward_uses);
    TN_RELEASE(ops->result_names);
    TN_RELEASE(ops->later_locations);
    TN_RELEASE(ops->deferred);
    reader_release(&member->parser);
  }
  tn_free(self->crew);
  file_scope_release(&self->file);
}

// ---- The work that threads share

static bool run_crew(file_reader *self, size_t bytes, size_t task_count, task_function run) {
  tn_context *context = self->crew->parser.context;
  unsigned workers = context_workers(context, bytes / BYTES_PER_OP);
  context_run_tasks(context, MIN(workers, self->crew_size - 1), task_count, run, self);
  for (size_t i = 0; i < self->crew_size; i++)
    if (self->crew[i].has_failed)
      return false;
  return true;
}

static void read_body(size_t task, unsigned worker, void *reader) {
  crew_member *crew = ((file_reader *)reader)->crew, *member = &crew[1 + worker];
  if (!member->has_failed && !read_deferred_body(&member->parser, &crew->ops.deferred.items[task]))
    member->has_failed = true;
}

static int compare_sizes(const void *a, const void *b) {
  const deferred_body *left = a, *right = b;
  ptrdiff_t gap = (right->end - right->start) - (left->end - left->start);
  return (gap > 0) - (gap < 0);
}

// The largest go first, so that the threads end together.
static bool read_deferred_bodies(file_reader *self) {
  op_reader *top = &self->crew->ops;
  if (!top->deferred.count)
    return true;
  size_t bytes = (size_t)(TN_LAST(top->deferred).end - top->deferred.items->start);
  qsort(top->deferred.items, top->deferred.count, sizeof(deferred_body), compare_sizes);
  bool are_read = run_crew(self, bytes, top->deferred.count, read_body);
  top->deferred.count = 0;
  return are_read;
}

static void resolve_later_locations(size_t task, unsigned worker, void *reader) {
  (void)worker;
  crew_member *member = &((file_reader *)reader)->crew[task];
  TN_FOR_EACH (later, member->ops.later_locations)
    if (!member->has_failed &&
        !resolve_location_alias(&member->parser, later->alias, later->location))
      member->has_failed = true;
}

// ---- The file

static bool read_top_level(file_reader *self, tn_block *block) {
  tn_parser *parser = &self->crew->parser;
  name_scope scope = open_scope(parser->ops);
  while (!at_end(parser)) {
    const char *at = parser->cursor;
    bool is_alias = *at == '#' || *at == '!', is_metadata = at_metadata(parser);
    // A body must not see an alias that is defined after it.
    if ((is_alias || is_metadata) && !read_deferred_bodies(self))
      return false;
    if (is_alias      ? !read_alias_definition(parser)
        : is_metadata ? !read_file_metadata(parser)
                      : !read_op(parser, block))
      return false;
  }
  if (!read_deferred_bodies(self) || !close_scope(parser, scope) || !check_forward_uses(parser))
    return false;
  size_t later_count = 0;
  for (size_t i = 0; i < self->crew_size; i++)
    later_count += self->crew[i].ops.later_locations.count;
  return run_crew(self, later_count * BYTES_PER_OP, self->crew_size, resolve_later_locations);
}

static tn_op *new_module(tn_parser *parser) {
  tn_kind kind = tn_kind_named(parser->context, "builtin.module");
  tn_op *module = op_allocate(&parser->ops->arena, kind, (op_shape){.regions = 1});
  module->location = tn_file_location(
      parser->context, (tn_position){.file = tn_string_attr_value(parser->source->name)});
  module->properties = attr_draft_properties(&draft_push(parser, kind->schema)->attrs);
  draft_pop(parser);
  block_insert(block_allocate(&parser->ops->arena), op_regions(module), NULL);
  return module;
}

static tn_op *read_module(const source *text, unsigned body_readers) {
  file_reader self;
  file_reader_init(&self, text, body_readers);
  tn_op *module = new_module(&self.crew->parser);
  tn_block *block = op_regions(module)->first_block;
  if (!read_top_level(&self, block)) {
    module = NULL;
  } else if (block->op_count == 1 && block->first_op->kind == module->kind) {
    module = block->first_op;
    op_detach(module);
  }
  file_reader_release(&self);
  return module;
}

static bool is_text(tn_context *context, const source *text) {
  tn_location start = source_location(text, text->text);
  const char *name = tn_string_attr_value(text->name).data;
  tn_location file = tn_file_location(context, (tn_position){.file = tn_str(name)});
  if (strncmp(text->text, "ML\xEFR", 4) == 0)
    return tn_error(context, file,
                    "this is MLIR bytecode, and Tenon reads text; convert it with "
                    "`mlir-opt --mlir-print-op-generic FILE -o FILE.mlir`");
  if (strncmp(text->text, "\xFF\xFE", 2) == 0 || strncmp(text->text, "\xFE\xFF", 2) == 0)
    return tn_error(context, start, "this file is in UTF-16; save it as UTF-8");
  return true;
}

static tn_op *read_source(tn_context *context, const source *text) {
  if (!text || !is_text(context, text))
    return NULL;
  unsigned workers = context_workers(context, text->size / BYTES_PER_OP);
  if (workers > 1) {
    size_t resource_count = context->resources.count;
    held_diagnostics held = {0}, *holder = hold_diagnostics(&held);
    tn_op *module = read_module(text, workers);
    hold_diagnostics(holder);
    if (module) {
      release_diagnostics(&held);
      return module;
    }
    drop_diagnostics(&held);
    context->resources.count = resource_count;
  }
  return read_module(text, 0);
}

tn_op *tn_read(tn_context *context, tn_string text, const char *name, uint32_t first_line) {
  return read_source(context, source_add(context, text, name, first_line));
}

tn_op *tn_read_file(tn_context *context, const char *path) {
  return read_source(context, source_load(context, path));
}

// ---- One type or attribute

static tn_attr read_alone(tn_context *context, const char *text, bool is_type) {
  file_scope file = {0};
  tn_parser parser;
  reader_init(&parser, source_add(context, tn_str(text), "<text>", 1), &file);
  tn_attr read = is_type ? (tn_attr)tn_parse_type(&parser) : tn_parse_attr(&parser, NULL);
  if (read && !at_end(&parser)) {
    fail_expected(&parser, "the end of the text");
    read = NULL;
  }
  reader_release(&parser);
  file_scope_release(&file);
  return read;
}

tn_type tn_type_from_text(tn_context *context, const char *text) {
  return (tn_type)read_alone(context, text, true);
}

tn_attr tn_attr_from_text(tn_context *context, const char *text) {
  return read_alone(context, text, false);
}
