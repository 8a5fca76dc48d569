// A plugin's manifest and entry point. docs/plugins.md explains how plugins are found and reloaded.
#ifndef TENON_PLUGIN_H
#define TENON_PLUGIN_H

#include <tenon/dialect.h>

// Grows whenever the SDK does. A host loads the plugins that were built for its own or a lower one.
#define TN_ABI_VERSION 1

// One version of a plugin. Reloading makes a new one, and the old one lasts while it is in use.
typedef struct tn_plugin tn_plugin;

#if defined(__clang__) // whose address sanitizer would pad the note
#define TN_NOTE_ATTRIBUTES section(".note.tenon"), used, aligned(4), no_sanitize("address")
#else
#define TN_NOTE_ATTRIBUTES section(".note.tenon"), used, aligned(4)
#endif

// Writes the manifest, which the host reads without running any code, and begins the entry point:
//
//   TN_PLUGIN("toy", "1.0", "dialect:toy pass:toy-fuse needs dialect:arith") {
//     return tn_register_dialect(plugin, &dialect) && tn_register_pass(plugin, &fuse);
//   }
//
// The arguments are string literals. `contents` has a KIND:NAME for each thing that the entry point
// registers and then, after the word `needs`, for each that some other plugin must provide.
//
// The entry point runs once, on any thread, when the plugin is first needed. It may call only the
// tn_register_* and tn_plugin_* functions of the registry. If it returns false, nothing is
// registered.
#define TN_PLUGIN(name, version, contents)                                                         \
  TN_MANIFEST(name "\0" version "\0" contents);                                                    \
  TN_API bool tn_plugin_entry(tn_plugin *plugin);                                                  \
  bool tn_plugin_entry(tn_plugin *plugin)

// An ELF note of the owner "Tenon" and the type 1.
#define TN_MANIFEST(strings)                                                                       \
  __attribute__((TN_NOTE_ATTRIBUTES)) static const struct {                                        \
    uint32_t owner_size, data_size, type;                                                          \
    char owner[8];                                                                                 \
    uint32_t abi;                                                                                  \
    char text[(sizeof(strings) + 3) / 4 * 4];                                                      \
  } tn_manifest = {6, 4 + sizeof(strings), 1, "Tenon", TN_ABI_VERSION, strings}

// These three are for the entry point only, as is every other tn_register_* function.

// The manifest lists it as dialect:NAME.
TN_API bool tn_register_dialect(tn_plugin *plugin, const tn_dialect_def *dialect);
// Says why the plugin cannot be loaded, and returns false. The first reason is the one reported.
TN_API bool tn_plugin_fail(tn_plugin *plugin, const char *reason);
// Has `finish` called once, on any thread, when the plugin's last user has left and before its
// code is unloaded. The function that was added last is called first.
TN_API void tn_plugin_on_unload(tn_plugin *plugin, void (*finish)(void *data), void *data);

// These may be called on any thread. The strings last as long as the plugin.
TN_API const char *tn_plugin_name(const tn_plugin *plugin);
TN_API const char *tn_plugin_version(const tn_plugin *plugin);
// The file that it came from; empty for a plugin of tn_registry_add.
TN_API const char *tn_plugin_path(const tn_plugin *plugin);
// A number that no other plugin of the process has had, and that is higher for a later one.
TN_API uint64_t tn_plugin_generation(const tn_plugin *plugin);

// Keeps a plugin, with its code and all that it registered, until the matching release.
TN_API tn_plugin *tn_plugin_retain(tn_plugin *plugin);
TN_API void tn_plugin_release(tn_plugin *plugin);

#endif
