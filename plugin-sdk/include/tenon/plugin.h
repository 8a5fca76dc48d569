// A plugin's manifest and entry point.
#ifndef TENON_PLUGIN_H
#define TENON_PLUGIN_H

#include <tenon/dialect.h>

typedef struct tn_plugin tn_plugin;

// TN_PLUGIN("arith", "1.0", "dialect:arith") { return tn_register_dialect(plugin, &dialect); }
#define TN_PLUGIN(name, version, provides)                                                         \
  TN_API bool tn_plugin_entry(tn_plugin *plugin);                                                  \
  bool tn_plugin_entry(tn_plugin *plugin)

TN_API bool tn_register_dialect(tn_plugin *plugin, const tn_dialect_def *dialect);

#endif
