// The snapshot in service, and the listeners who hear of it changing.
#ifndef TENON_REGISTRY_EVENTS_H
#define TENON_REGISTRY_EVENTS_H

#include "registry/snapshot.h"

// Puts `snapshot` in service, and queues the events that lead to it from the one before.
void events_publish(tn_snapshot *snapshot);

// Calls listeners until the queue is empty, unless that is being done already. No lock may be held.
void events_deliver(void);

// Whether it has one that is switched on.
bool plugin_has_listener(const tn_plugin *plugin);

#endif
