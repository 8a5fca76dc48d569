// A program that embeds libtenon. It runs a pipeline on each file whose name it reads from standard
// input. Plugins that change meanwhile are reloaded, and serve the next file.
//
//   cc embedder.c $(pkg-config --cflags --libs tenon) -o embedder
//   echo ../example.mlir | ./embedder 'builtin.module(inline,cse)' [PLUGIN_FOLDER...]
#include <stdlib.h>

#include <tenon/tenon.h>

static bool write_to(tn_string text, void *stream) {
  return fwrite(text.data, 1, text.size, stream) == text.size;
}

static void print_diagnostic(const tn_diagnostic *diagnostic, void *data) {
  (void)data;
  tn_diagnostic_write(diagnostic, write_to, stderr);
}

// The context pins the plugins as they are now, until it is destroyed.
static bool transform(const char *path, const char *pipeline_text) {
  tn_context *context = tn_context_create();
  tn_context_set_diagnostic_handler(context, print_diagnostic, NULL);
  tn_pipeline_options options = {.size = sizeof(options),
                                 .snapshot = tn_context_snapshot(context),
                                 .handler = print_diagnostic};
  tn_pipeline *pipeline = tn_pipeline_parse(&options, pipeline_text);
  tn_op *module = pipeline ? tn_read_file(context, path) : NULL;
  bool has_succeeded = module && tn_verify(module) && tn_pipeline_run(pipeline, module, NULL) &&
                       tn_write(module, NULL, write_to, stdout) && fflush(stdout) == 0;
  if (pipeline)
    tn_pipeline_destroy(pipeline);
  tn_context_destroy(context);
  return has_succeeded;
}

int main(int argument_count, char **arguments) {
  if (argument_count < 2) {
    fprintf(stderr, "usage: embedder PIPELINE [PLUGIN_FOLDER...] < FILE_NAMES\n");
    return EXIT_FAILURE;
  }
  tn_search search = {.size = sizeof(search), .folders = (const char *const *)arguments + 2};
  if (!tn_registry_search(&search, print_diagnostic, NULL))
    return EXIT_FAILURE;
  tn_watcher *watcher = tn_watcher_start(print_diagnostic, NULL);
  if (!watcher) {
    perror("cannot watch the plugins");
    return EXIT_FAILURE;
  }

  int status = EXIT_SUCCESS;
  char path[4096];
  while (fgets(path, sizeof(path), stdin)) {
    path[strcspn(path, "\r\n")] = '\0';
    if (!transform(path, arguments[1]))
      status = EXIT_FAILURE;
  }
  tn_watcher_stop(watcher);
  return status;
}
