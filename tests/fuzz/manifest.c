// Fuzzes the reading of a plugin's manifest. No code of the file is run.
// seeds: build/lib/tenon/plugins/registry-log.so
#include <stdlib.h>

#include "registry/manifest.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  manifest found;
  // A long input stands for the start of a file whose rest cannot be read.
  open_file file = {-1, size < 1000 ? size : 1 << 20, {(const char *)data, size}};
  char *error = manifest_from_library(&found, &file);
  if (!error && !*found.name)
    abort();
  TN_FOR_EACH (entry, found.provides)
    if (!*entry->kind || !*entry->name || strchr(entry->name, ' '))
      abort();
  tn_free(error);
  manifest_release(&found);
  return 0;
}
