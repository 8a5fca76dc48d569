#include "support/paths.h"

#include <stdlib.h>
#include <unistd.h>

#include "support/buffer.h"

void string_list_add(string_list *list, const char *text) {
  TN_PUSH(*list, copy_string(tn_str(text)));
}

bool string_list_has(const string_list *list, const char *text) {
  TN_FOR_EACH (item, *list)
    if (strcmp(*item, text) == 0)
      return true;
  return false;
}

static int compare_strings(const void *a, const void *b) {
  return strcmp(*(char *const *)a, *(char *const *)b);
}

void string_list_sort(string_list *list) {
  if (list->count)
    qsort((void *)list->items, list->count, sizeof(char *), compare_strings);
}

void string_list_release(string_list *list) {
  TN_FOR_EACH (item, *list)
    tn_free(*item);
  TN_RELEASE(*list);
}

static void append_parts(buffer *out, tn_string path) {
  for (size_t at = 0; at < path.size; at++) {
    const char *slash = memchr(path.data + at, '/', path.size - at);
    tn_string part = {path.data + at, slash ? (size_t)(slash - path.data) - at : path.size - at};
    if (part.size && !tn_string_is(part, ".")) {
      append_char(out, '/');
      append_string(out, part);
    }
    at += part.size;
  }
}

char *absolute_path(tn_string path) {
  buffer out = {0};
  if (!path.size || *path.data != '/') {
    char *current = getcwd(NULL, 0);
    append_parts(&out, tn_str(current ? current : "/proc/self/cwd"));
    free(current);
  }
  append_parts(&out, path);
  if (!out.count)
    append_char(&out, '/');
  buffer_text(&out);
  return out.items;
}

char *parent_folder(const char *path) {
  size_t size = (size_t)(strrchr(path, '/') - path);
  return copy_string((tn_string){path, MAX(size, 1)});
}

const char *change_while_reading(int file, const struct stat *before) {
  struct stat now;
  bool has_changed =
      S_ISREG(before->st_mode) && fstat(file, &now) == 0 &&
      (now.st_size != before->st_size || now.st_mtim.tv_sec != before->st_mtim.tv_sec ||
       now.st_mtim.tv_nsec != before->st_mtim.tv_nsec);
  return has_changed ? "it changed while it was read; try again" : NULL;
}
