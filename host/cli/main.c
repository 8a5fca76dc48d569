// The tenon command, which is also tenon-opt when it is called by that name.
#include <errno.h>
#include <malloc.h>
#include <signal.h>
#include <unistd.h>

#include "cli/commands.h"
#include "cli/console.h"
#include "cli/debug/faults.h"
#include "cli/debug/reproducers.h"
#include "cli/flags.h"

static const struct command {
  const char *name, *summary;
  int (*run)(const string_list *arguments);
} commands[] = {
    {"run", "run a pipeline of the project's tenon.ini", run_command},
    {"watch", "run it again whenever a plugin, its source or the input changes", watch_command},
    {"opt", "take mlir-opt's command line, as tenon-opt does", opt_command},
    {"new", "write a working plugin project", new_command},
    {"list", "show the plugins, passes, dialects and pipelines", list_command},
    {"explain", "show a pass's options, a pipeline's plan or a target's graph", explain_command},
    {"check", "check the INI file, the plugins and the rule files", check_command},
    {"reduce", "shrink a failure to a few ops and passes", reduce_command},
    {"bisect", "find the pass and the rewrite after which a test fails", bisect_command},
    {"report", "write a page that shows what each pass did", report_command},
};

static bool write_overview(tn_sink sink) {
  buffer out = {0};
  append(&out, "usage: tenon COMMAND [ARGUMENTS]\n\nTenon is a host for compiler passes.\n\n");
  for (size_t i = 0; i < TN_COUNT(commands); i++)
    append_format(&out, "  %-9s%s\n", commands[i].name, commands[i].summary);
  append(&out, "\n`tenon COMMAND --help` says more.\n");
  bool has_worked = sink(buffer_text(&out), NULL);
  TN_RELEASE(out);
  return has_worked;
}

static int dispatch(const string_list *arguments) {
  if (!arguments->count) {
    write_overview(to_standard_error);
    return STATUS_FAILURE;
  }
  const char *name = arguments->items[0];
  string_list rest = {arguments->items + 1, arguments->count - 1, 0};
  char *help_flag[] = {"--help"};
  if (strcmp(name, "help") == 0 && rest.count) {
    name = rest.items[0];
    rest = (string_list){help_flag, 1, 0};
  }
  const char *word = name + strspn(name, "-");
  if (strcmp(word, "help") == 0 || strcmp(name, "-h") == 0)
    return status_of(write_overview(to_standard_output));
  if (strcmp(word, "version") == 0)
    return status_of(to_standard_output(tn_str(VERSION_LINE), NULL));
  suggestion search = {.wanted = tn_str(name)};
  for (size_t i = 0; i < TN_COUNT(commands); i++)
    if (strcmp(name, commands[i].name) == 0)
      return commands[i].run(&rest);
  for (size_t i = 0; i < TN_COUNT(commands); i++)
    suggest(&search, commands[i].name);
  if (search.best)
    return status_of(print_error("unknown command '%s'; did you mean '%s'?", name, search.best));
  return status_of(print_error("unknown command '%s'; `tenon --help` lists them", name));
}

static void end_for_good(const char *message) {
  to_standard_error(tn_str("error: "), NULL);
  to_standard_error(tn_str(message), NULL);
  to_standard_error(tn_str("\n"), NULL);
  _exit(STATUS_FAILURE);
}

// Unlike SIG_IGN, a handler is not passed on to the programs that a command starts.
static void let_the_write_fail(int signal_number) { (void)signal_number; }

static bool is_called_as_opt(const char *program) {
  const char *slash = strrchr(program, '/');
  return strstr(slash ? slash : program, "-opt") != NULL;
}

// Giving memory back and asking for it again costs page faults, and stops the other threads.
static void keep_freed_memory(void) {
  enum { MEGABYTE = 1 << 20 };
  mallopt(M_MMAP_THRESHOLD, 4 * MEGABYTE);
  mallopt(M_TRIM_THRESHOLD, 32 * MEGABYTE);
  mallopt(M_TOP_PAD, MEGABYTE);
}

int main(int argc, char **argv) {
  keep_freed_memory();
  tn_set_fatal_handler(end_for_good);
  catch_faults();
  const struct sigaction on_refused_write = {.sa_handler = let_the_write_fail};
  sigaction(SIGPIPE, &on_refused_write, NULL);
  sigaction(SIGXFSZ, &on_refused_write, NULL);

  string_list arguments = {0};
  if (argc && is_called_as_opt(argv[0]))
    string_list_add(&arguments, "opt");
  bool is_valid = true;
  for (int i = 1; i < argc && is_valid; i++)
    is_valid = add_argument(&arguments, argv[i]);
  remember_arguments(&arguments);
  int status = is_valid ? dispatch(&arguments) : STATUS_FAILURE;
  string_list_release(&arguments);

  if (fflush(stdout) != 0 && !status)
    status = status_of(print_error("cannot write to standard output: %s", strerror(errno)));
  end_process(has_standard_output_failed() ? MAX(status, STATUS_FAILURE) : status);
}
