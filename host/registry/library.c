// dlopen hands back an old image for a name that it knows, so no copy's name is ever used twice. A
// copy is unlinked as soon as it is mapped, so that not even a crash leaves one behind.
#include "registry/library.h"

#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdlib.h>
#include <unistd.h>

#include "registry/entries.h"

// Profilers and leak checkers need the code, and its file, after the plugin has gone.
static bool keeps_images(void) { return secure_getenv("TENON_KEEP_IMAGES") != NULL; }

static void *open_with(const char *path, int flags, char **error) {
  void *library = dlopen(path, RTLD_NOW | RTLD_LOCAL | flags);
  if (library)
    return library;
  // The caller names the file, and a copy's name would only puzzle the user.
  const char *reason = dlerror();
  size_t length = strlen(path);
  if (strncmp(reason, path, length) == 0 && reason[length] == ':')
    reason += length + strlen(": ");
  tn_free(*error);
  *error = copy_string(tn_str(reason));
  return NULL;
}

void *library_open(const char *path, char **error) { return open_with(path, 0, error); }

// A thread-specific destructor runs when its thread ends, which may be after the plugin's last use.
// Rust's standard library has one. The name of the import is in the file as plain text.
static bool may_leave_destructors(tn_string image) {
  static const char import[] = "pthread_key_create";
  return memmem(image.data, image.size, import, sizeof(import)) != NULL;
}

// Fills in the Xs of `path`. False, with errno set, on error.
static bool write_copy(char *path, tn_string image) {
  int descriptor = mkostemps(path, strlen(".so"), O_CLOEXEC);
  if (descriptor < 0)
    return false;
  size_t done = 0;
  for (ssize_t size; done < image.size; done += (size_t)size)
    if ((size = write(descriptor, image.data + done, image.size - done)) <= 0)
      break;
  int cause = errno;
  close(descriptor);
  if (done < image.size)
    unlink(path);
  errno = cause;
  return done == image.size;
}

static void *open_copy_in(tn_string folder, const char *name, tn_string image, uint64_t generation,
                          char **error) {
  char *copy =
      format_string("%.*s/.%.64s.%" PRIu64 ".XXXXXX.so", TN_STRING_ARGS(folder), name, generation);
  void *library = NULL;
  if (write_copy(copy, image)) {
    library = open_with(copy, may_leave_destructors(image) ? RTLD_NODELETE : 0, error);
    if (!library || !keeps_images())
      unlink(copy);
  } else if (!*error) {
    *error = format_string("cannot write a copy of it in %.*s: %m; set TMPDIR to another folder",
                           TN_STRING_ARGS(folder));
  }
  tn_free(copy);
  return library;
}

void *library_open_copy(const char *path, tn_string image, uint64_t generation, char **error) {
  const char *temporary = secure_getenv("TMPDIR");
  const char *slash = strrchr(path, '/');
  // The second serves where the first forbids running code, and for a run path with $ORIGIN.
  const tn_string folders[] = {tn_str(temporary && *temporary ? temporary : "/tmp"),
                               {path, (size_t)(slash - path)}};
  for (size_t i = 0; i < TN_COUNT(folders); i++) {
    void *library = open_copy_in(folders[i], slash + 1, image, generation, error);
    if (library) {
      tn_free(*error);
      *error = NULL;
      return library;
    }
  }
  return NULL;
}

void library_close(void *library) {
  if (!keeps_images())
    dlclose(library);
}

char *tenon_library_folder(void) {
  static const char anchor = 0;
  Dl_info info;
  if (!dladdr(&anchor, &info))
    fatal("cannot find the file of libtenon");
  char *path = realpath(info.dli_fname, NULL);
  if (!path) // it has been deleted since
    path = copy_string(tn_str(info.dli_fname));
  char *slash = strrchr(path, '/');
  *(slash ? slash : path) = '\0';
  return path;
}
