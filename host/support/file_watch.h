// Hearing of changes to files, once their writer is done with them.
//
// A build deletes its output, makes it anew and writes it piece by piece, so a single event means
// little. A file is unsettled from its first event until it has been quiet for as long as its last
// event calls for. One thread at a time uses a watch.
#ifndef TENON_SUPPORT_FILE_WATCH_H
#define TENON_SUPPORT_FILE_WATCH_H

#include "support/paths.h"

typedef struct file_watch file_watch;

// Only the files for which `is_wanted` holds are followed. NULL, with errno set, on error.
file_watch *file_watch_create(bool (*is_wanted)(const char *path, void *data), void *data);
void file_watch_destroy(file_watch *self);

// Watches the files directly in a folder, given by its absolute path; it need not exist yet, and
// may come and go. Adding a folder again does nothing. Returns whether it was new.
bool file_watch_add(file_watch *self, const char *folder);
// Watches a path that may be a folder or a file, now or later.
void file_watch_add_place(file_watch *self, const char *path);

// For poll: the descriptor to read, and the milliseconds after which to update in any case, or -1.
int file_watch_descriptor(const file_watch *self);
int file_watch_timeout(const file_watch *self);

// Reads the events, without waiting, and adds the files that have settled since the last call to
// `changed`. A watched folder itself stands for any of its files, as when it has just appeared.
void file_watch_update(file_watch *self, string_list *changed);

// Has the next update take the files that have been closed for settled, as their writer has ended.
void file_watch_hurry(file_watch *self);

// The files to be left alone for now: the unsettled ones, and those that a failed build has made
// and deleted again. The caller releases the list.
string_list file_watch_unsettled(const file_watch *self);

// Milliseconds on a clock that never jumps.
double monotonic_milliseconds(void);

#endif
