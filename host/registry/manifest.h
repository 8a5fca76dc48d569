// What a plugin says of itself, and how that is read from its file without running it.
#ifndef TENON_REGISTRY_MANIFEST_H
#define TENON_REGISTRY_MANIFEST_H

#include <tenon/registry.h>

#include "support/memory.h"

typedef TN_VECTOR(tn_entry) entry_list;

// The strings point into `text`. The entries' `plugin` is left for the owner to set.
typedef struct manifest {
  char *text;
  const char *name, *version;
  const char *listens_when; // an environment variable, or NULL for always
  entry_list provides, needs;
} manifest;

// An open file, whose first bytes (or all of them) have been read already.
typedef struct open_file {
  int descriptor;
  uint64_t size;
  tn_string start;
} open_file;

// These two return NULL, or what is wrong as text for the caller to free. Either way the caller
// releases the manifest.
char *manifest_from_strings(manifest *self, const char *name, const char *version,
                            const char *contents);
// Also checks that the file is a whole library for this machine, since dlopen crashes on one that
// was cut short.
char *manifest_from_library(manifest *self, const open_file *file);

void manifest_release(manifest *self);

#endif
