// Logs to standard error all that enters or leaves the registry, if TENON_LOG_REGISTRY is set.
#include <tenon/registry.h>

static void log_event(const tn_event *event, void *data) {
  (void)data;
  bool is_added = event->kind == TN_PLUGIN_ADDED || event->kind == TN_ENTRY_ADDED;
  const char *verb = is_added ? "added" : "removed";
  const char *plugin = tn_plugin_name(event->plugin), *path = tn_plugin_path(event->plugin);
  if (event->entry)
    fprintf(stderr, "registry: %s %s %s (%s)\n", verb, event->entry->kind, event->entry->name,
            plugin);
  else
    fprintf(stderr, "registry: %s plugin %s (%s)\n", verb, plugin, *path ? path : "built in");
}

static const tn_listener_def listener = {
    .size = sizeof(listener), .name = "registry-log", .notify = log_event, .replay = true};

TN_PLUGIN("registry-log", "1.0", "listener:registry-log when TENON_LOG_REGISTRY") {
  return tn_register_listener(plugin, &listener);
}
