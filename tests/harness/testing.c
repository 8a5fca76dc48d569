#include "testing.h"

#include <ftw.h>
#include <pthread.h>
#include <stdlib.h>

#include "support/buffer.h"

static struct {
  pthread_mutex_t lock; // tests call these functions on many threads
  TN_VECTOR(char *) strings;
  TN_VECTOR(tn_context *) contexts;
  buffer diagnostics;
  char *scratch_folder;
} held = {.lock = PTHREAD_MUTEX_INITIALIZER};

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *walk) {
  (void)status, (void)type, (void)walk;
  return remove(path);
}

void end_test(void) {
  if (held.scratch_folder)
    nftw(held.scratch_folder, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
  tn_free(held.scratch_folder);
  held.scratch_folder = NULL;
  TN_FOR_EACH (context, held.contexts)
    tn_context_destroy(*context);
  TN_FOR_EACH (string, held.strings)
    tn_free(*string);
  TN_RELEASE(held.contexts);
  TN_RELEASE(held.strings);
  TN_RELEASE(held.diagnostics);
}

// ---- Text

static tn_string keep(buffer text) {
  tn_string string = buffer_text(&text);
  pthread_mutex_lock(&held.lock);
  TN_PUSH(held.strings, text.items);
  pthread_mutex_unlock(&held.lock);
  return string;
}

const char *formatted(const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  char *text = NULL;
  int size = vasprintf(&text, format, arguments);
  va_end(arguments);
  ck_assert(size >= 0);
  return keep((buffer){text, (size_t)size, (size_t)size + 1}).data;
}

void collect_diagnostic(const tn_diagnostic *diagnostic, void *data) {
  (void)data;
  pthread_mutex_lock(&held.lock);
  tn_diagnostic_write(diagnostic, append_sink, &held.diagnostics);
  pthread_mutex_unlock(&held.lock);
}

const char *take_diagnostics(void) {
  pthread_mutex_lock(&held.lock);
  buffer taken = held.diagnostics;
  held.diagnostics = (buffer){0};
  pthread_mutex_unlock(&held.lock);
  return keep(taken).data;
}

// ---- IR

tn_context *test_context(void) {
  tn_context *context = tn_context_create();
  tn_context_set_diagnostic_handler(context, collect_diagnostic, NULL);
  pthread_mutex_lock(&held.lock);
  TN_PUSH(held.contexts, context);
  pthread_mutex_unlock(&held.lock);
  return context;
}

tn_op *read_module(tn_context *context, const char *text) {
  tn_op *module = tn_read(context, tn_str(text), "test.mlir", 1);
  if (!module || !tn_verify(module))
    ck_abort_msg("the text is not valid: %.1500s", take_diagnostics());
  return module;
}

const char *written(tn_op *op, uint32_t flags) {
  buffer text = {0};
  tn_write(op, &(tn_write_options){.size = sizeof(tn_write_options), .flags = flags}, append_sink,
           &text);
  return keep(text).data;
}

const char *after_pipeline(const char *text, const char *pipeline) {
  tn_context *context = test_context();
  tn_pipeline_options options = {.size = sizeof(options),
                                 .snapshot = tn_context_snapshot(context),
                                 .handler = collect_diagnostic};
  tn_pipeline *built = tn_pipeline_parse(&options, pipeline);
  if (!built)
    return NULL;
  tn_op *module = read_module(context, text);
  bool has_succeeded = tn_pipeline_run(built, module, NULL);
  tn_pipeline_destroy(built);
  return has_succeeded ? written(module, 0) : NULL;
}

// ---- Files

const char *scratch_path(const char *name) {
  if (!held.scratch_folder) {
    held.scratch_folder = copy_string(tn_str(BUILD_FOLDER "/tests/scratch XXXXXX"));
    ck_assert(mkdtemp(held.scratch_folder));
  }
  return formatted("%s%s%s", held.scratch_folder, *name ? "/" : "", name);
}

void write_file(const char *path, tn_string bytes) {
  FILE *file = fopen(path, "wbe");
  ck_assert_msg(file, "cannot write %s", path);
  ck_assert(fwrite(bytes.data, 1, bytes.size, file) == bytes.size);
  ck_assert(fclose(file) == 0);
}

tn_string read_file(const char *path) {
  FILE *file = fopen(path, "rbe");
  ck_assert_msg(file, "cannot read %s", path);
  buffer bytes = {0};
  char piece[4096];
  for (size_t size; (size = fread(piece, 1, sizeof(piece), file));)
    append_bytes(&bytes, piece, size);
  ck_assert(fclose(file) == 0);
  return keep(bytes);
}

tn_string patched(tn_string bytes, const char *from, const char *to) {
  size_t size = strlen(from);
  ck_assert(strlen(to) == size && memmem(bytes.data, bytes.size, from, size));
  buffer copy = {0};
  append_string(&copy, bytes);
  char *end = copy.items + copy.count;
  for (char *at = copy.items; (at = memmem(at, (size_t)(end - at), from, size)); at += size)
    copy_bytes(at, to, size);
  return keep(copy);
}

// SplitMix64.
uint64_t next_random(uint64_t *seed) {
  uint64_t bits = *seed += 0x9e3779b97f4a7c15U;
  bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9U;
  bits = (bits ^ bits >> 27) * 0x94d049bb133111ebU;
  return bits ^ bits >> 31;
}
