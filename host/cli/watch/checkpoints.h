// A stack of processes, each a stopped copy of a run at some point, from which that run can resume.
//
// The supervisor starts the bottom one. Each forks a worker and waits for it; a worker that reaches
// a checkpoint does the same, and so joins the stack. When a worker ends, however it does, the top
// of the stack tells the supervisor, and forks the next, which waits to be told to go on. No plugin
// code ever runs in the supervisor, or in a process once it has become a checkpoint.
#ifndef TENON_CLI_WATCH_CHECKPOINTS_H
#define TENON_CLI_WATCH_CHECKPOINTS_H

#include <sys/types.h>

#include "support/memory.h"

// A position grows along a run. The bottom of the stack, where nothing has been done, is at START.
enum { START = -1 };

typedef struct checkpoints {
  pid_t bottom; // also the group of them all
  int socket;   // this process's end
  struct checkpoints_shared *shared;
} checkpoints;

// Zeroed memory that later children share with this process.
void *share_memory(size_t size);

// Kills a child's group, and waits until all in it are gone.
void kill_process_group(pid_t group);

// ---- In the supervisor

// Makes the bottom of the stack. Each worker that starts from there calls `work`, which must not
// return. False, with errno set, on error.
bool checkpoints_start(checkpoints *self, void (*work)(void *data), void *data);
// Has the waiting worker go on. `socket` becomes readable when that has ended.
void checkpoints_resume(const checkpoints *self);
// Waits for that, and gives its status as waitpid does. False if the stack is gone.
bool checkpoints_await(const checkpoints *self, int *status);
// Kills the worker, if there is one at this very moment.
void checkpoints_interrupt(const checkpoints *self);
// Kills them all, and waits until they are gone.
void checkpoints_stop(checkpoints *self);

// ---- In a worker

// Leaves a checkpoint. It returns false at once, and true in each worker that later resumes here.
bool checkpoint_here(const checkpoints *self, ptrdiff_t position);
// Ends this worker.
_Noreturn void checkpoints_finish(const checkpoints *self);
// Ends this worker and the checkpoints after `position`; the last of the rest resumes.
_Noreturn void checkpoints_rewind(const checkpoints *self, ptrdiff_t position);

#endif
