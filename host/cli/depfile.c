#include "cli/depfile.h"

#include "registry/entries.h"

// As GCC quotes a name, and with a colon quoted too. Backslashes count only before a space.
static void append_quoted(buffer *out, const char *path) {
  size_t backslashes = 0;
  for (const char *at = path; *at; at++) {
    if (*at == ' ' || *at == '\t')
      for (size_t i = 0; i <= backslashes; i++)
        append_char(out, '\\');
    else if (*at == '#' || *at == ':')
      append_char(out, '\\');
    else if (*at == '$')
      append_char(out, '$');
    backslashes = *at == '\\' ? backslashes + 1 : 0;
    append_char(out, *at);
  }
}

void append_dependencies(buffer *out, const char *target, const string_list *files,
                         const tn_snapshot *snapshot) {
  // The build tool may read the rule in another folder than the one that the run was in.
  string_list paths = {0};
  TN_FOR_EACH (file, *files)
    if (strcmp(*file, "-") != 0)
      TN_PUSH(paths, absolute_path(tn_str(*file)));
  tn_plugins plugins = tn_snapshot_plugins(snapshot);
  TN_FOR_EACH (plugin, plugins)
    if (tenon_plugin_is_loaded(*plugin) && *tn_plugin_path(*plugin))
      string_list_add(&paths, tn_plugin_path(*plugin));

  append_quoted(out, target);
  append_char(out, ':');
  TN_FOR_EACH (path, paths) {
    append(out, " \\\n  ");
    append_quoted(out, *path);
  }
  append_char(out, '\n');
  // With a rule of its own, a file that has gone causes a new run and not an error.
  TN_FOR_EACH (path, paths) {
    append_quoted(out, *path);
    append(out, ":\n");
  }
  string_list_release(&paths);
}
