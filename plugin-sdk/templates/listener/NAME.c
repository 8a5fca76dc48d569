// A listener that names each pass as it enters or leaves the registry.
#include <tenon/tenon.h>

static void notify(const tn_event *event, void *data) {
  (void)data;
  if (!event->entry || strcmp(event->entry->kind, "pass") != 0)
    return;
  char sign = event->kind == TN_ENTRY_ADDED ? '+' : '-';
  fprintf(stderr, "@NAME@: %c%s (%s)\n", sign, event->entry->name, tn_plugin_name(event->plugin));
}

static const tn_listener_def listener = {
    .size = sizeof(listener),
    .name = "@NAME@",
    .notify = notify,
    .replay = true, // also tells of the passes that came before this plugin
};

TN_PLUGIN("@NAME@", "0.1", "listener:@NAME@") { return tn_register_listener(plugin, &listener); }
