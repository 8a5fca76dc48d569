// An event is queued for each of its hearers under the lock that also swaps the snapshot. So a new
// subscriber, whose replay is queued under that lock too, misses no change and hears of none twice.
//
// One thread at a time empties the queue, and unlocks for each call. What a listener does to the
// registry only makes the queue longer.
#include "registry/events.h"

#include <stdlib.h>

static const char listener_kind[] = "listener";

typedef struct subscriber {
  uint64_t id;
  tn_listener_def listener;
  tn_plugin *owner; // or NULL
} subscriber;

// It holds a reference to the event's plugin and one to the hearer's owner.
typedef struct notice {
  subscriber hearer;
  tn_event event;
} notice;

static struct {
  pthread_mutex_t lock;
  tn_snapshot *snapshot; // made on first use
  TN_VECTOR(subscriber) subscribers;
  uint64_t last_id;

  TN_VECTOR(notice) queue;
  size_t delivered; // how many of `queue` are done with
  bool is_delivering;
  pthread_t deliverer;
  uint64_t being_called; // a subscriber's id, or 0
  pthread_cond_t call_ended;
} state = {.lock = PTHREAD_MUTEX_INITIALIZER, .call_ended = PTHREAD_COND_INITIALIZER};

static tn_snapshot *snapshot_in_service(void) {
  if (!state.snapshot)
    state.snapshot = snapshot_create((tn_plugins){0});
  return state.snapshot;
}

tn_snapshot *tn_snapshot_acquire(void) {
  pthread_mutex_lock(&state.lock);
  tn_snapshot *snapshot = tn_snapshot_retain(snapshot_in_service());
  pthread_mutex_unlock(&state.lock);
  return snapshot;
}

// ---- Queueing, with the lock held

// For the subscribers from `first` on.
static void queue_event(size_t first, tn_event_kind kind, tn_plugin *plugin,
                        const tn_entry *entry) {
  for (size_t i = first; i < state.subscribers.count; i++) {
    subscriber hearer = state.subscribers.items[i];
    if (hearer.owner)
      tn_plugin_retain(hearer.owner);
    TN_PUSH(state.queue,
            (notice){hearer, {sizeof(tn_event), kind, tn_plugin_retain(plugin), entry}});
  }
}

static void announce(size_t first, tn_plugin *plugin) {
  queue_event(first, TN_PLUGIN_ADDED, plugin, NULL);
  TN_FOR_EACH (entry, plugin->manifest.provides)
    queue_event(first, TN_ENTRY_ADDED, plugin, entry);
}

static void withdraw(tn_plugin *plugin) {
  TN_FOR_EACH (entry, plugin->manifest.provides)
    queue_event(0, TN_ENTRY_REMOVED, plugin, entry);
  queue_event(0, TN_PLUGIN_REMOVED, plugin, NULL);
}

// A replay announces the plugins that are in service now and also in `next`.
static uint64_t add_subscriber(const tn_listener_def *listener, tn_plugin *owner,
                               const tn_snapshot *next) {
  TN_PUSH(state.subscribers, (subscriber){++state.last_id, *listener, owner});
  tn_plugins plugins = tn_snapshot_plugins(snapshot_in_service());
  TN_FOR_EACH (plugin, plugins)
    if (listener->replay && snapshot_has(next, *plugin))
      announce(state.subscribers.count - 1, *plugin);
  return state.last_id;
}

// Takes out the subscriber `id`, if there is one, and those whose owner is not in `next`.
static void remove_subscribers(uint64_t id, const tn_snapshot *next) {
  size_t kept = 0;
  TN_FOR_EACH (each, state.subscribers)
    if (each->id != id && (!each->owner || snapshot_has(next, each->owner)))
      state.subscribers.items[kept++] = *each;
  state.subscribers.count = kept;
}

void events_publish(tn_snapshot *snapshot) {
  pthread_mutex_lock(&state.lock);
  tn_snapshot *old = snapshot_in_service();
  tn_plugins before = tn_snapshot_plugins(old), after = tn_snapshot_plugins(snapshot);
  TN_FOR_EACH (plugin, before)
    if (!snapshot_has(snapshot, *plugin))
      withdraw(*plugin);
  remove_subscribers(0, snapshot);

  tn_entries listeners = tn_snapshot_entries(snapshot, listener_kind);
  TN_FOR_EACH (entry, listeners)
    if (!snapshot_has(old, entry->plugin) && tenon_plugin_is_loaded(entry->plugin) &&
        plugin_has_listener(entry->plugin))
      add_subscriber(plugin_registered(entry->plugin, entry->kind, entry->name), entry->plugin,
                     snapshot);
  TN_FOR_EACH (plugin, after)
    if (!snapshot_has(old, *plugin))
      announce(0, *plugin);
  state.snapshot = tn_snapshot_retain(snapshot);
  pthread_mutex_unlock(&state.lock);
  tn_snapshot_release(old);
}

// ---- Delivering

static void deliver(const notice *next) {
  if (next->hearer.listener.notify)
    next->hearer.listener.notify(&next->event, next->hearer.listener.data);
  tn_plugin_release(next->event.plugin);
  if (next->hearer.owner)
    tn_plugin_release(next->hearer.owner);
}

void events_deliver(void) {
  pthread_mutex_lock(&state.lock);
  if (!state.is_delivering) {
    state.is_delivering = true;
    state.deliverer = pthread_self();
    while (state.delivered < state.queue.count) {
      notice next = state.queue.items[state.delivered++];
      state.being_called = next.hearer.id;
      pthread_mutex_unlock(&state.lock);
      deliver(&next);
      pthread_mutex_lock(&state.lock);
      state.being_called = 0;
      pthread_cond_broadcast(&state.call_ended);
    }
    state.delivered = state.queue.count = 0;
    state.is_delivering = false;
  }
  pthread_mutex_unlock(&state.lock);
}

// ---- Subscribing

bool plugin_has_listener(const tn_plugin *plugin) {
  const char *variable = plugin->manifest.listens_when;
  const char *value = variable ? getenv(variable) : "1";
  if (!value || !*value || strcmp(value, "0") == 0)
    return false;
  TN_FOR_EACH (entry, plugin->manifest.provides)
    if (strcmp(entry->kind, listener_kind) == 0)
      return true;
  return false;
}

bool tn_register_listener(tn_plugin *plugin, const tn_listener_def *listener) {
  const tn_listener_def *copy = plugin_copy_definition(plugin, listener, sizeof(*listener));
  return plugin_register(plugin, listener_kind, copy->name, copy, NULL);
}

void tn_subscribe(const tn_listener_def *listener, uint64_t *subscription) {
  tn_listener_def copy = {0};
  copy_bytes(&copy, listener, MIN(listener->size, sizeof(copy)));
  pthread_mutex_lock(&state.lock);
  *subscription = add_subscriber(&copy, NULL, snapshot_in_service());
  pthread_mutex_unlock(&state.lock);
  events_deliver();
}

void tn_unsubscribe(uint64_t subscription) {
  pthread_mutex_lock(&state.lock);
  remove_subscribers(subscription, snapshot_in_service());
  TN_FOR_EACH (queued, state.queue)
    if (queued->hearer.id == subscription)
      queued->hearer.listener.notify = NULL;
  while (subscription && state.being_called == subscription &&
         !pthread_equal(state.deliverer, pthread_self()))
    pthread_cond_wait(&state.call_ended, &state.lock);
  pthread_mutex_unlock(&state.lock);
}
