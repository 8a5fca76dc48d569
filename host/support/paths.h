// File names, and lists of strings.
#ifndef TENON_SUPPORT_PATHS_H
#define TENON_SUPPORT_PATHS_H

#include <sys/stat.h>

#include "support/memory.h"

// It owns its strings, and starts as {0}.
typedef TN_VECTOR(char *) string_list;

// Adds a copy.
void string_list_add(string_list *list, const char *text);
bool string_list_has(const string_list *list, const char *text);
void string_list_sort(string_list *list);
void string_list_release(string_list *list);

// The path from the root, without `.` parts or spare slashes. Links are not followed, so that it
// goes on meaning what the user meant when one is changed. The caller frees it.
char *absolute_path(tn_string path);

// The part of an absolute path before its last slash, which the caller frees.
char *parent_folder(const char *path);

// What to tell the user if the open file has been written to since it had that status; or NULL.
const char *change_while_reading(int file, const struct stat *before);

#endif
