// tenon report: one page about a run of a pipeline.
#include "cli/commands.h"
#include "cli/output.h"
#include "cli/report/record.h"
#include "cli/subject.h"

// A pipeline that fails still gets its page.
static bool report(subject *self, const char *output) {
  tn_op *module = read_alone(buffer_text(&self->text), self->name);
  if (!module)
    return false;
  record run = {0};
  buffer page = {0};
  bool has_worked = record_run(&run, self->pipeline, module);
  append_page(&page, &run, self->name);
  has_worked &= write_whole_file(output, buffer_text(&page));
  TN_RELEASE(page);
  record_release(&run);
  tn_context_destroy(tn_op_context(module));
  return has_worked;
}

static const flag report_flags[] = {
    {"o", FLAG_TEXT, 0, "PAGE", .help = "write here, and not to standard output"},
    {0},
};

int report_command(const string_list *arguments) {
  subject self = {0};
  const char *output = NULL;
  command_line line = {
      .usage = "tenon report [-p NAME] FILE [-o PAGE]",
      .summary = "Runs a pipeline, and writes an HTML page of what each pass took and changed.",
      .groups = (const flag_group[]){{"Flags", report_flags, (void *)&output},
                                     SUBJECT_FLAG_GROUPS(&self),
                                     {0}},
      .least_operands = 1,
      .most_operands = 1};
  if (read_command_line(&line, arguments))
    line.status = status_of(subject_open(&self, line.operands.items[0]) && report(&self, output));
  subject_close(&self);
  release_command_line(&line);
  return line.status;
}
