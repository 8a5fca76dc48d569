// Fuzzes the INI layer, and the pipelines that a file defines. Whatever is refused must get an
// error. seeds: config/**/*.ini
#include <strings.h>
#include <sys/mman.h>
#include <unistd.h>

#include "fuzzing.h"

static int file;
static char path[32];

int LLVMFuzzerInitialize(const int *count, char ***arguments) {
  (void)count, (void)arguments;
  load_plugins();
  file = memfd_create("tenon.ini", 0);
  (void)snprintf(path, sizeof path, "/proc/self/fd/%d", file);
  return 0;
}

// An include would have the fuzzer read whichever files and devices it names.
static bool may_include(const char *data, size_t size) {
  static const char key[] = "include";
  for (size_t i = 0; i + strlen(key) <= size; i++)
    if (strncasecmp(data + i, key, strlen(key)) == 0)
      return true;
  return false;
}

static void build_pipelines(const tn_config *config, text *errors) {
  tn_pipeline_options options = {sizeof options, NULL, config, keep_error, errors, NULL};
  for (const tn_config_section *section = NULL;
       (section = tn_config_next(config, "pipeline", section));) {
    errors->count = 0;
    tn_pipeline *pipeline = tn_pipeline_named(&options, tn_config_section_name(section));
    require(!pipeline != !errors->count, "there is either a pipeline or an error", errors, errors);
    tn_pipeline_destroy(pipeline);
  }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  if (may_include((const char *)data, size))
    return -1;
  if (ftruncate(file, 0) != 0 || pwrite(file, data, size, 0) != (ssize_t)size)
    abort();
  text errors = {0};
  tn_config *config = tn_config_create();
  bool is_valid = tn_config_read(config, path, keep_error, &errors);
  require(is_valid == !errors.count, "a file is either read or gets an error", &errors, &errors);
  if (is_valid)
    build_pipelines(config, &errors);
  tn_config_destroy(config);
  TN_RELEASE(errors);
  return 0;
}
