// Fuzzes pipeline text. Whatever is refused must get an error, and whatever is printed must read
// back the same.
// seeds: tests/fuzz/pipelines/*.txt
#include "fuzzing.h"

static void reprint(const char *source, text *out, text *errors) {
  tn_pipeline_options options = {sizeof options, .handler = keep_error, .handler_data = errors};
  tn_pipeline *pipeline = tn_pipeline_parse(&options, source);
  if (pipeline)
    tn_pipeline_write(pipeline, append, out);
  tn_pipeline_destroy(pipeline);
  require(!out->count != !errors->count, "there is either a pipeline or an error", out, errors);
}

int LLVMFuzzerInitialize(const int *count, char ***arguments) {
  (void)count, (void)arguments;
  load_plugins();
  return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  text source = {0}, first = {0}, second = {0}, errors = {0};
  append((tn_string){size ? (const char *)data : "", size}, &source);
  reprint(source.items, &first, &errors);
  if (first.count) {
    reprint(first.items, &second, &errors);
    require(second.count, "what is printed can be read", &first, &errors);
    require(strcmp(first.items, second.items) == 0, "it is then printed the same", &first, &second);
  }
  TN_RELEASE(source);
  TN_RELEASE(first);
  TN_RELEASE(second);
  TN_RELEASE(errors);
  return 0;
}
