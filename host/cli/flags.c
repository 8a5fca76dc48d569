#include "cli/flags.h"

#include <ctype.h>
#include <errno.h>
#include <stdlib.h>

#include "cli/commands.h"
#include "cli/console.h"

// ---- Files of arguments

enum { DEEPEST_ARGUMENT_FILE = 16, LARGEST_ARGUMENT_FILE = 64 << 20 };

static bool add_nested_argument(string_list *arguments, const char *argument, unsigned depth);

// As GCC splits them: at blanks outside of quotes, with a backslash keeping the next character.
static bool add_words(string_list *arguments, const char *at, unsigned depth) {
  buffer word = {0};
  bool is_valid = true;
  while (is_valid && *(at += strspn(at, " \t\r\n"))) {
    word.count = 0;
    for (char quote = 0; *at && (quote || !isspace((unsigned char)*at)); at++) {
      if (*at == '\\' && at[1])
        append_char(&word, *++at);
      else if (quote ? *at == quote : *at == '"' || *at == '\'')
        quote = (char)(quote ? 0 : *at);
      else
        append_char(&word, *at);
    }
    at += *at != '\0';
    is_valid = add_nested_argument(arguments, buffer_text(&word).data, depth);
  }
  TN_RELEASE(word);
  return is_valid;
}

static bool add_nested_argument(string_list *arguments, const char *argument, unsigned depth) {
  if (argument[0] != '@' || !argument[1]) {
    string_list_add(arguments, argument);
    return true;
  }
  if (depth == DEEPEST_ARGUMENT_FILE)
    return print_error("'%s' names itself, or files of arguments nest more than %d deep", argument,
                       DEEPEST_ARGUMENT_FILE);
  buffer text = {0};
  bool is_valid =
      append_path(&text, argument + 1, LARGEST_ARGUMENT_FILE) ||
      print_error("cannot read the arguments in '%s': %s", argument + 1, strerror(errno));
  is_valid =
      is_valid && add_words(arguments, without_byte_order_mark(buffer_text(&text)).data, depth + 1);
  TN_RELEASE(text);
  return is_valid;
}

bool add_argument(string_list *arguments, const char *argument) {
  return add_nested_argument(arguments, argument, 0);
}

// ---- Values

static const char *dashes_for(tn_string name) { return name.size == 1 ? "-" : "--"; }

static int find_choice(const char *choices, const char *text) {
  int position = 1;
  for (const char *at = choices;; at++, position++) {
    size_t size = strcspn(at, "|");
    if (tn_string_is((tn_string){at, size}, text))
      return position;
    if (!*(at += size))
      return 0;
  }
}

// Sets the flag's variable, or says what the value should have been.
static const char *store_value(const flag *self, void *variable, const char *text) {
  char *end = NULL;
  errno = 0;
  switch (self->type) {
  case FLAG_SWITCH: {
    int position = find_choice("true|false|1|0|True|False|TRUE|FALSE", text);
    *(bool *)variable = position % 2;
    return position ? NULL : "true or false";
  }
  case FLAG_TEXT:
    *(const char **)variable = text;
    return NULL;
  case FLAG_LIST:
    string_list_add(variable, text);
    return NULL;
  case FLAG_COUNT:
    *(int64_t *)variable = strtoll(text, &end, 10);
    return isdigit((unsigned char)*text) && !*end && !errno ? NULL : "a whole number";
  case FLAG_SECONDS:
    *(double *)variable = strtod(text, &end);
    return !*end && *(double *)variable > 0 ? NULL : "a number of seconds above zero";
  default:
    *(int *)variable = find_choice(self->value, text);
    return *(int *)variable ? NULL : self->value;
  }
}

// ---- Reading

tn_string flag_name(const char *argument) {
  const char *name = argument + (argument[1] == '-' ? 2 : 1);
  return (tn_string){name, strcspn(name, "=")};
}

static const flag *find_flag(const command_line *self, tn_string name, void **variable) {
  for (const flag_group *group = self->groups; group->flags; group++)
    for (const flag *each = group->flags; each->name; each++)
      if (tn_string_is(name, each->name)) {
        *variable = (char *)group->values + each->offset;
        return each;
      }
  return NULL;
}

void suggest_flags(const command_line *self, suggestion *search) {
  for (const flag_group *group = self->groups; group->flags; group++)
    for (const flag *each = group->flags; each->name; each++)
      suggest(search, each->name);
}

bool refuse_flag(tn_string name, const char *nearest) {
  if (!nearest)
    return print_error("unknown flag '%s%.*s'; --help lists what there is", dashes_for(name),
                       TN_STRING_ARGS(name));
  return print_error("unknown flag '%s%.*s'; did you mean '%s%s'?", dashes_for(name),
                     TN_STRING_ARGS(name), dashes_for(tn_str(nearest)), nearest);
}

static bool read_unknown_flag(command_line *self, const char *argument) {
  suggestion search = {.wanted = flag_name(argument)};
  if (self->keeps_unknown_flags) {
    TN_PUSH(self->unknown_flags, tn_str(argument));
    return true;
  }
  suggest_flags(self, &search);
  return refuse_flag(search.wanted, search.best);
}

// Reads the flag at `*index`, and moves that on to its value if that is the next argument.
static bool read_flag(command_line *self, const string_list *arguments, size_t *index) {
  const char *argument = arguments->items[*index];
  tn_string name = flag_name(argument);
  const char *text = name.data[name.size] ? name.data + name.size + 1 : NULL;
  if (name.size > 1 && !name.data[1 + strspn(name.data + 1, "0123456789")]) { // as in -j4
    void *ignored = NULL;
    if (find_flag(self, (tn_string){name.data, 1}, &ignored)) {
      name.size = 1;
      text = name.data + 1;
    }
  }
  void *variable = NULL;
  const flag *found = find_flag(self, name, &variable);
  if (!found)
    return read_unknown_flag(self, argument);
  if (!text)
    text = found->type == FLAG_SWITCH ? "true" : found->implied;
  if (!text && *index + 1 == arguments->count)
    return print_error("%s needs a value: %s", argument, found->value);
  if (!text)
    text = arguments->items[++*index];
  const char *wanted = store_value(found, variable, text);
  return !wanted ||
         print_error("%s%s takes %s, not '%s'", dashes_for(name), found->name, wanted, text);
}

static bool answer(command_line *self, tn_string text) {
  self->status = status_of(to_standard_output(text, NULL));
  return false;
}

bool read_command_line(command_line *self, const string_list *arguments) {
  self->status = STATUS_FAILURE;
  bool takes_flags = true;
  for (size_t i = 0; i < arguments->count; i++) {
    const char *argument = arguments->items[i];
    if (!takes_flags || argument[0] != '-' || !argument[1])
      TN_PUSH(self->operands, argument);
    else if (strcmp(argument, "--") == 0)
      takes_flags = false;
    else if (tn_string_is(flag_name(argument), "version"))
      return answer(self, tn_str(VERSION_LINE));
    else if (tn_string_is(flag_name(argument), "help") || strcmp(argument, "-h") == 0)
      self->wants_help = true;
    else if (!read_flag(self, arguments, &i))
      return false;
  }
  if (self->wants_help && !self->keeps_unknown_flags) {
    buffer help = {0};
    append_help(&help, self);
    answer(self, buffer_text(&help));
    TN_RELEASE(help);
    return false;
  }
  if (self->operands.count > self->most_operands)
    return print_error("'%s' is one argument too many; usage: %s",
                       self->operands.items[self->most_operands], self->usage);
  return self->operands.count >= self->least_operands ||
         print_error("an argument is missing; usage: %s", self->usage);
}

void release_command_line(command_line *self) {
  for (const flag_group *group = self->groups; group->flags; group++)
    for (const flag *each = group->flags; each->name; each++)
      if (each->type == FLAG_LIST)
        string_list_release((string_list *)((char *)group->values + each->offset));
  TN_RELEASE(self->operands);
  TN_RELEASE(self->unknown_flags);
}

// ---- Help

void append_help_row(buffer *out, const char *name, const char *help) {
  enum { NAME_WIDTH = 36 };
  if (strlen(name) > NAME_WIDTH)
    append_format(out, "  %s\n  %*s  %s\n", name, NAME_WIDTH, "", help);
  else
    append_format(out, "  %-*s  %s\n", NAME_WIDTH, name, help);
}

static void append_flag_help(buffer *out, const flag *self) {
  bool is_letter = !self->name[1];
  const char *opening = !self->value ? "" : self->implied ? "[=" : is_letter ? " " : "=";
  char *name = format_string("%s%s%s%s%s", dashes_for(tn_str(self->name)), self->name, opening,
                             self->value ? self->value : "", self->implied ? "]" : "");
  append_help_row(out, name, self->help);
  tn_free(name);
}

void append_help(buffer *out, const command_line *self) {
  append_format(out, "usage: %s\n\n%s\n", self->usage, self->summary);
  for (const flag_group *group = self->groups; group->flags; group++) {
    if (group->title)
      append_format(out, "\n%s:\n", group->title);
    for (const flag *each = group->flags; each->name; each++)
      if (each->help)
        append_flag_help(out, each);
  }
}
