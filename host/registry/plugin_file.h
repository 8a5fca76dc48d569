// A file that should be a plugin, followed from one scan to the next.
#ifndef TENON_REGISTRY_PLUGIN_FILE_H
#define TENON_REGISTRY_PLUGIN_FILE_H

#include <sys/stat.h>

#include "registry/plugin.h"

typedef struct plugin_file {
  char *path;           // absolute; empty for a plugin that is part of the program
  bool is_named;        // the search requires this very file
  tn_plugin *plugin;    // the accepted version, or NULL
  tn_plugin *candidate; // a newer version that has not been accepted, or NULL
  char *problem;        // why the file as it was last read is not in service, or NULL
  bool is_reported;     // `problem` is no news

  struct stat status; // when it was last read
  bool is_settled;    // any later change will show in its status
  uint64_t hash;      // of its bytes; 0 if they were not all read
} plugin_file;

bool is_rule_file(const char *path);
// Whether a scan takes up a file of that name.
bool is_plugin_file_name(const char *name);

// Reads the file if it has changed, and then sets `candidate` or `problem` anew. With `in_place` it
// reads only the manifest; otherwise the candidate keeps the bytes, and no longer needs the file.
// `folder` is a descriptor of the folder that holds the file, or AT_FDCWD.
void plugin_file_refresh(plugin_file *self, int folder, bool in_place);

// Takes over `problem`.
void plugin_file_set_problem(plugin_file *self, char *problem);

// Sets the image of a plugin that was scanned in place. Returns NULL, or an error to be freed.
char *plugin_file_read_image(tn_plugin *plugin);

void plugin_file_destroy(plugin_file *self);

#endif
