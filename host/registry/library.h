// Loading and unloading shared libraries, in such a way that their files may be replaced meanwhile.
//
// An `error` that is set is text for the caller to free.
#ifndef TENON_REGISTRY_LIBRARY_H
#define TENON_REGISTRY_LIBRARY_H

#include <tenon/base.h>

// Loads the file where it lies. To overwrite it afterwards would crash the process.
void *library_open(const char *path, char **error);

// Loads `image`, which was read from `path`, from a file of its own. `generation` is a number that
// no other call has had.
void *library_open_copy(const char *path, tn_string image, uint64_t generation, char **error);

void library_close(void *library);

#endif
