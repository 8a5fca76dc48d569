// The files that `tenon watch` follows, and what each is to the project.
#ifndef TENON_CLI_WATCH_SUBJECTS_H
#define TENON_CLI_WATCH_SUBJECTS_H

#include "cli/project.h"
#include "support/file_watch.h"

typedef enum file_role { ROLE_NONE, ROLE_INPUT, ROLE_CONFIG, ROLE_PLUGIN, ROLE_SOURCE } file_role;

// All paths are absolute.
typedef struct subjects {
  file_watch *files;
  string_list inputs, outputs, configs; // each as it was named and, for a link, as it really is
  string_list plugin_places;
  string_list sources, source_folders;
} subjects;

// `output` may be NULL. False, with errno set, on error; it must be released in any case.
bool subjects_init(subjects *self, const char *input, const char *output);
void subjects_release(subjects *self);

// Follows the INI files of a project whose config has been read, and the files that those name.
void subjects_follow(subjects *self, project *project);
// Follows the folders that have appeared among the sources.
void subjects_refresh_sources(subjects *self);

file_role role_of(const subjects *self, const char *path);

#endif
