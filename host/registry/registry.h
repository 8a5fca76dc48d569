// What watchers need of the registry's transactions.
#ifndef TENON_REGISTRY_REGISTRY_H
#define TENON_REGISTRY_REGISTRY_H

#include <tenon/registry.h>

#include "support/paths.h"

// tn_registry_rescan, but the `unsettled` files stay as they were, whether they exist or not.
bool registry_rescan(const string_list *unsettled, tn_diagnostic_handler handler, void *data);

// The files and folders of the search, as absolute paths that the caller releases.
string_list registry_places(void);

// A number that grows with each tn_registry_search.
uint64_t registry_search_count(void);

#endif
