// After a crash, the heap and any lock may be in any state. So the handler first says what it can
// without them, and an alarm cuts short whatever else it tries.
#include "cli/debug/faults.h"

#include <dlfcn.h>
#include <execinfo.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

#include <tenon/registry.h>

#include "cli/commands.h"
#include "cli/console.h"
#include "pipeline/command.h"
#include "support/parallel.h"

enum { PATIENCE_SECONDS = 2, MOST_FRAMES = 64, GUARD_REACH = 1 << 16, NULL_REACH = 4096 };

#define TIMEOUT_SIGNAL SIGXCPU

static const struct {
  int number;
  const char *deed;
} fault_signals[] = {
    {SIGSEGV, "crashed: segmentation fault"},
    {SIGBUS, "crashed: bus error"},
    {SIGILL, "crashed: illegal instruction"},
    {SIGTRAP, "crashed: trap"},
    {SIGFPE, "crashed: arithmetic exception"},
    {SIGABRT, "crashed: it called abort(), or an assertion failed"},
    {TIMEOUT_SIGNAL, "ran out of time"},
};

static _Atomic(char *const *) restart_arguments;
static atomic_int reporting_thread;
static atomic_bool is_ending;
static pid_t own_process;
static tn_pass *const *main_threads_pass;

void restart_after_fault(char *const *arguments) { restart_arguments = arguments; }

TN_PRINTF(1) static void say(const char *format, ...) {
  TN_FORMAT_MESSAGE(message, format);
  to_standard_error(tn_str(message), NULL);
}

_Noreturn static void leave(int unused) {
  (void)unused;
  alarm(0);
  sigset_t none; // what is blocked in a handler would stay so in the new program
  sigemptyset(&none);
  pthread_sigmask(SIG_SETMASK, &none, NULL);
  if (restart_arguments)
    execv("/proc/self/exe", restart_arguments);
  _exit(STATUS_FAULT);
}

// ---- Who did it

// A plugin that may be reloaded runs from a copy, whose name starts with its own between dots.
static bool is_loaded_from(const tn_plugin *plugin, const char *path) {
  const char *slash = strrchr(path, '/'), *file = slash ? slash + 1 : path;
  size_t size = strlen(tn_plugin_name(plugin));
  return strcmp(path, tn_plugin_path(plugin)) == 0 ||
         (*file == '.' && strncmp(file + 1, tn_plugin_name(plugin), size) == 0 &&
          file[size + 1] == '.');
}

// The pass may have called into another plugin, such as a dialect; or no pass may be running.
static void name_innermost_plugin(void) {
  void *frames[MOST_FRAMES];
  int count = backtrace(frames, MOST_FRAMES);
  tn_plugins plugins = tn_snapshot_plugins(tn_snapshot_acquire());
  const char *called = NULL; // the function of the frame before
  for (int i = 0; i < count; i++) {
    Dl_info image;
    if (!dladdr(frames[i], &image))
      continue;
    TN_FOR_EACH (plugin, plugins)
      if (is_loaded_from(*plugin, image.dli_fname)) {
        say("note: the last plugin code that ran is in %s %s (%s), at the address %#tx of that file\n",
            tn_plugin_name(*plugin), tn_plugin_version(*plugin), tn_plugin_path(*plugin),
            (char *)frames[i] - (char *)image.dli_fbase);
        if (called && strncmp(called, "tn_", 3) == 0)
          say("note: it had called %s\n", called);
        return;
      }
    called = image.dli_sname;
  }
}

static void name_pass(const tn_pass *pass, const char *deed) {
  char culprit[TN_MESSAGE_SIZE / 2];
  tn_position position = tenon_describe_pass(pass, culprit, sizeof culprit);
  if (position.file.size && position.line)
    say("%.*s:%u:%u: ", TN_STRING_ARGS(position.file), position.line, position.column);
  else if (position.file.size) // as for an implicit module
    say("%.*s: ", TN_STRING_ARGS(position.file));
  say("error: %s %s\n", culprit, deed);
}

// The first thread to get here reports, and the others wait for the end.
_Noreturn static void report_fault(const char *deed) {
  int first = 0;
  if (!atomic_compare_exchange_strong(&reporting_thread, &first, gettid())) {
    while (first != gettid())
      pause();
    leave(0);
  }
  sigaction(SIGALRM, &(struct sigaction){.sa_handler = leave, .sa_flags = SA_NODEFER}, NULL);
  alarm(PATIENCE_SECONDS);
  const tn_pass *pass = *tenon_running_pass();
  if (pass)
    tenon_write_held_text(pass, to_standard_error, NULL);
  else // a thread that a pass has started is in no pass itself
    pass = *main_threads_pass;
  if (pass)
    name_pass(pass, deed);
  else
    say("error: outside of any pass, Tenon or a plugin %s\n", deed);
  if (!restart_arguments && !(pass && tenon_pass_is_at_work(pass)))
    say("note: no pass was at work on the IR, so the input and the command line are the reproducer\n");
  else if (!restart_arguments)
    say("note: for a reproducer, run `tenon-opt` or `tenon run` with "
        "--mlir-pass-pipeline-crash-reproducer=FILE --mlir-pass-pipeline-local-reproducer\n");
  name_innermost_plugin();
  leave(0);
}

static bool is_stack_overflow(const siginfo_t *fault, const ucontext_t *context) {
#if defined(__x86_64__)
  uintptr_t stack_pointer = (uintptr_t)context->uc_mcontext.gregs[REG_RSP];
#elif defined(__aarch64__)
  uintptr_t stack_pointer = context->uc_mcontext.sp;
#else
  uintptr_t stack_pointer = UINTPTR_MAX / 2;
  (void)context;
#endif
  return fault->si_signo == SIGSEGV &&
         (uintptr_t)fault->si_addr - (stack_pointer - GUARD_REACH) < (uintptr_t)2 * GUARD_REACH;
}

static bool is_null_access(const siginfo_t *fault) {
  return fault->si_signo == SIGSEGV && fault->si_code == SEGV_MAPERR &&
         (uintptr_t)fault->si_addr < NULL_REACH;
}

static void on_signal(int number, siginfo_t *fault, void *context) {
  size_t i = 0;
  while (fault_signals[i].number != number)
    i++;
  report_fault(is_stack_overflow(fault, context) ? "crashed: stack overflow"
               : is_null_access(fault) ? "crashed: segmentation fault, at a null pointer or handle"
                                       : fault_signals[i].deed);
}

static void on_misuse(const char *message) {
  char deed[TN_MESSAGE_SIZE / 2];
  (void)snprintf(deed, sizeof deed, "misused the SDK: %s", message);
  report_fault(deed);
}

// A child that a plugin has forked may exit as it likes.
static void on_exit_call(void) {
  if (!is_ending && getpid() == own_process)
    report_fault("called exit()");
}

void catch_faults(void) {
  static char signal_stack[SIGNAL_STACK_SIZE];
  sigaltstack(&(stack_t){.ss_sp = signal_stack, .ss_size = sizeof signal_stack}, NULL);
#ifdef TENON_SANITIZED // TSan objects to the library that a first backtrace loads in a handler
  backtrace(&(void *){0}, 1);
#endif
  own_process = getpid();
  tenon_set_misuse_handler(on_misuse);
  main_threads_pass = tenon_running_pass();
  const struct sigaction action = {.sa_sigaction = on_signal,
                                   .sa_flags = SA_SIGINFO | SA_ONSTACK | SA_NODEFER};
  sigset_t caught;
  sigemptyset(&caught);
  for (size_t i = 0; i < TN_COUNT(fault_signals); i++) {
    sigaction(fault_signals[i].number, &action, NULL);
    sigaddset(&caught, fault_signals[i].number);
  }
  pthread_sigmask(SIG_UNBLOCK, &caught, NULL);
  // A thread that calls exit() uses up one handler, and all threads may call it at once.
  for (int i = 0; i < MOST_WORKERS; i++) {
    (void)atexit(on_exit_call);
    (void)at_quick_exit(on_exit_call);
  }
}

void end_process(int status) {
  is_ending = true;
  exit(status);
}

// ---- Time limits

// The signal goes to the thread of the pass, which can then name it as it would a crash.
static void start_clock(const tn_step *step, void **note, void *data) {
  enum { NANOSECONDS = 1000000000 };
  if (step->kind != TN_STEP_PASS)
    return;
  double seconds = MIN(*(const double *)data, INT32_MAX);
  struct sigevent event = {.sigev_notify = SIGEV_THREAD_ID, .sigev_signo = TIMEOUT_SIGNAL};
  event._sigev_un._tid = gettid();
  timer_t *timer = *note = NEW(timer_t);
  if (timer_create(CLOCK_MONOTONIC, &event, timer) != 0)
    fatal("the system has no timer left for --pass-timeout");
  struct timespec limit = {(time_t)seconds,
                           (long)((seconds - (double)(time_t)seconds) * NANOSECONDS)};
  limit.tv_nsec |= 1; // zero would stop the timer
  timer_settime(*timer, 0, &(struct itimerspec){.it_value = limit}, NULL);
}

static void stop_clock(const tn_step *step, void *note, void *data) {
  (void)step, (void)data;
  if (note)
    timer_delete(*(timer_t *)note);
  tn_free(note);
}

tn_instrumentation_def timeout_instrumentation(const double *seconds) {
  if (*seconds == 0)
    return (tn_instrumentation_def){0};
  return (tn_instrumentation_def){sizeof(tn_instrumentation_def), "timeout", (void *)seconds,
                                  .before = start_clock, .after = stop_clock};
}
