// The values of a pass's options: reading them in MLIR's syntax, and writing them so that they read
// back the same.
#include <errno.h>
#include <stdlib.h>
#include <strings.h>

#include "pipeline/build.h"
#include "pipeline/quoting.h"
#include "support/suggest.h"

// ---- One value

static bool read_bool(tn_string text, int64_t *value) {
  static const char *const spellings[] = {"false", "true", "False", "True",
                                          "FALSE", "TRUE", "0",     "1"};
  *value = 1;
  for (size_t i = 0; i < TN_COUNT(spellings); i++)
    if (tn_string_is(text, spellings[i])) {
      *value = (int64_t)(i % 2);
      return true;
    }
  return !text.size;
}

// MLIR writes the largest unsigned number for "no limit", so that is read as the largest here.
static bool read_integer(const char *text, bool is_unsigned, int64_t *value) {
  char *end = NULL;
  errno = 0;
  if (is_unsigned) {
    uint64_t read = strtoull(text, &end, 0);
    *value = (int64_t)MIN(read, (uint64_t)INT64_MAX);
  } else {
    *value = strtoll(text, &end, 0);
  }
  return *text && !*end && !errno && !(is_unsigned && *text == '-');
}

static bool read_real(const char *text, double *value) {
  char *end = NULL;
  *value = strtod(text, &end);
  return *text && !*end;
}

// The case at that position, or an empty string after the last.
static tn_string enum_case(const tn_option_def *option, int64_t position) {
  for (const char *at = option->cases;; position--) {
    at += strspn(at, " ");
    size_t size = strcspn(at, " ");
    if (!position || !size)
      return (tn_string){at, size};
    at += size;
  }
}

static bool read_enum(const tn_option_def *option, tn_string text, int64_t *value) {
  for (*value = 0; enum_case(option, *value).size; ++*value)
    if (tn_string_equal(text, enum_case(option, *value)))
      return true;
  return false;
}

void append_option_type(buffer *out, const tn_option_def *option) {
  static const char *const descriptions[] = {
      [TN_OPTION_BOOL] = "true or false",
      [TN_OPTION_INTEGER] = "an integer",
      [TN_OPTION_UNSIGNED] = "an integer, 0 or more",
      [TN_OPTION_FLOAT] = "a number",
      [TN_OPTION_STRING] = "a string",
      [TN_OPTION_ENUM] = "one of",
      [TN_OPTION_PIPELINE] = "a pipeline",
      [TN_OPTION_INTEGER_LIST] = "a list of integers",
      [TN_OPTION_STRING_LIST] = "a list of strings",
  };
  append(out, descriptions[option->type]);
  for (int64_t i = 0; option->type == TN_OPTION_ENUM && enum_case(option, i).size; i++)
    append_format(out, "%s %.*s", i ? "," : "", TN_STRING_ARGS(enum_case(option, i)));
}

// The spellings that one option has been given. Only a list heeds more than the last.
typedef struct assignment {
  builder *builder;
  const pass_use *use;
  const tn_option_def *option;
  const passage *source;
  string_views spellings;
} assignment;

static bool refuse_value(const assignment *self, tn_string text) {
  buffer type = {0};
  append_option_type(&type, self->option);
  error_at(&self->builder->reports, (place){self->source, text.data},
           "option '%s' of pass '%s' needs %s, not '%.*s'", self->option->name,
           self->use->record->definition.name, buffer_text(&type).data, TN_STRING_ARGS(text));
  TN_RELEASE(type);
  return false;
}

static bool keep_string(const assignment *self, tn_string *text) {
  if (!can_be_wrapped(*text))
    return error_at(&self->builder->reports, (place){self->source, text->data},
                    "a value with both kinds of quote needs its quotes and braces in pairs");
  text->data = builder_copy(self->builder, *text);
  return true;
}

static bool read_list(const assignment *self, option_value *value) {
  tn_arena *arena = &self->builder->store->arena;
  string_views parts = {0};
  TN_FOR_EACH (spelling, self->spellings)
    split_at_commas(unwrap(*spelling), &parts);
  bool is_valid = true;
  if (self->option->type == TN_OPTION_STRING_LIST) {
    TN_FOR_EACH (part, parts)
      is_valid = is_valid && keep_string(self, part);
    value->strings = (tn_strings){ARENA_KEEP(arena, parts), parts.count};
  } else {
    int64_t *integers = ARENA_ARRAY(arena, int64_t, parts.count);
    for (size_t i = 0; is_valid && i < parts.count; i++)
      is_valid = read_integer(builder_copy(self->builder, parts.items[i]), false, &integers[i]) ||
                 refuse_value(self, parts.items[i]);
    value->integers = (tn_integers){integers, parts.count};
  }
  TN_RELEASE(parts);
  return is_valid;
}

static bool read_value(const assignment *self, option_value *value) {
  tn_string text = unwrap(TN_LAST(self->spellings));
  tn_option_type type = self->option->type;
  switch (type) {
  case TN_OPTION_BOOL:
    return read_bool(text, &value->integer) || refuse_value(self, text);
  case TN_OPTION_INTEGER:
  case TN_OPTION_UNSIGNED:
    return read_integer(builder_copy(self->builder, text), type == TN_OPTION_UNSIGNED,
                        &value->integer) ||
           refuse_value(self, text);
  case TN_OPTION_FLOAT:
    return read_real(builder_copy(self->builder, text), &value->real) || refuse_value(self, text);
  case TN_OPTION_ENUM:
    return read_enum(self->option, text, &value->integer) || refuse_value(self, text);
  case TN_OPTION_STRING:
    value->string = text;
    return keep_string(self, &value->string);
  case TN_OPTION_PIPELINE:
    if (text.size)
      value->pipeline =
          parse_owned_pipeline(self->builder, (place){self->source, text.data}, text.size);
    return !text.size || value->pipeline;
  default:
    return read_list(self, value);
  }
}

// ---- All options of a use

// The keys of an INI file have lost their letter case.
static assignment *find_assignment(builder *self, const pass_record *record, assignment *all,
                                   tn_string key, place where) {
  suggestion search = {.wanted = key};
  for (size_t i = 0; i < record->option_count; i++) {
    const char *name = record->definition.options[i].name;
    if (strlen(name) == key.size && strncasecmp(name, key.data, key.size) == 0)
      return &all[i];
    suggest(&search, name);
  }
  error_suggesting(&self->reports, where, search.best, "pass '%s' has no option '%.*s'",
                   record->definition.name, TN_STRING_ARGS(key));
  return NULL;
}

// A spelling from one source replaces those from another.
static void assign(assignment *self, const passage *source, tn_string spelling) {
  if (self->source != source)
    self->spellings.count = 0;
  self->source = source;
  TN_PUSH(self->spellings, spelling);
}

static bool assign_from_config(builder *self, const pass_record *record, assignment *all) {
  const tn_config_section *section =
      tn_config_find(self->store->config, "pass", record->definition.name);
  for (const tn_config_entry *entry = tn_config_get(section, NULL); entry; entry = entry->next) {
    const setting *given = setting_of(entry);
    assignment *target = find_assignment(self, record, all, tn_str(entry->key), given->key_place);
    if (!target)
      return false;
    assign(target, &given->value, given->value.text);
  }
  return true;
}

static bool assign_from_text(builder *self, const pass_record *record, assignment *all,
                             const passage *source, tn_string text) {
  for (text = trim(text); text.size;) {
    const char *key_end = text.data, *end = string_end(text);
    while (key_end < end && *key_end != '=' && !is_blank(*key_end))
      key_end++;
    if (key_end == text.data)
      return error_at(&self->reports, (place){source, key_end},
                      "expected `option=value`, with no space before the `=`");
    assignment *target = find_assignment(self, record, all, string_between(text.data, key_end),
                                         (place){source, text.data});
    if (!target)
      return false;
    const char *start = key_end < end && *key_end == '=' ? key_end + 1 : key_end;
    const char *value_end = find_value_end(text, start);
    assign(target, source, string_between(start, value_end));
    text = trim(string_between(value_end, end));
  }
  return true;
}

static bool settle(assignment *self, option_value *value) {
  const tn_option_def *option = self->option;
  if (self->source) {
    value->place = (place){self->source, TN_LAST(self->spellings).data};
  } else if (option->default_value && *option->default_value) {
    const passage *source = passage_create(
        &self->builder->store->arena, tn_plugin_path(self->use->plugin), option->default_value);
    assign(self, source, source->text);
  } else {
    if (option->type == TN_OPTION_STRING)
      value->string = tn_str("");
    return true;
  }
  return read_value(self, value);
}

bool read_options(builder *self, pass_use *use, const passage *source, tn_string given) {
  const pass_record *record = use->record;
  use->options = ARENA_ARRAY(&self->store->arena, option_value, record->option_count);
  assignment *all = NEW_ARRAY(assignment, record->option_count);
  for (size_t i = 0; i < record->option_count; i++)
    all[i] = (assignment){self, use, &record->definition.options[i], NULL, {0}};
  bool is_valid =
      assign_from_config(self, record, all) && assign_from_text(self, record, all, source, given);
  for (size_t i = 0; i < record->option_count; i++) {
    is_valid = is_valid && settle(&all[i], &use->options[i]);
    TN_RELEASE(all[i].spellings);
  }
  tn_free(all);
  return is_valid;
}

// ---- Writing

// With as few digits as read back the same.
static void append_real(buffer *out, double value) {
  enum { MOST_DIGITS = 17 };
  char text[32];
  for (int digits = 1; digits <= MOST_DIGITS; digits++) {
    (void)snprintf(text, sizeof text, "%.*g", digits, value);
    if (strtod(text, NULL) == value)
      break;
  }
  append(out, text);
}

static void append_list(buffer *out, const tn_option_def *option, const option_value *value) {
  bool has_strings = option->type == TN_OPTION_STRING_LIST;
  append_char(out, '{');
  for (size_t i = 0; i < (has_strings ? value->strings.count : value->integers.count); i++) {
    append(out, i ? "," : "");
    if (has_strings)
      append_wrapped(out, value->strings.items[i]);
    else
      append_signed(out, value->integers.items[i]);
  }
  append_char(out, '}');
}

static void append_pipeline(buffer *out, const tn_pipeline *pipeline) {
  buffer text = {0};
  if (pipeline)
    append_items(&text, pipeline, ",");
  append_wrapped(out, buffer_text(&text));
  TN_RELEASE(text);
}

void append_option_value(buffer *out, const tn_option_def *option, const option_value *value) {
  switch (option->type) {
  case TN_OPTION_BOOL:
    append(out, value->integer ? "true" : "false");
    break;
  case TN_OPTION_INTEGER:
  case TN_OPTION_UNSIGNED:
    append_signed(out, value->integer);
    break;
  case TN_OPTION_FLOAT:
    append_real(out, value->real);
    break;
  case TN_OPTION_ENUM:
    append_string(out, enum_case(option, value->integer));
    break;
  case TN_OPTION_STRING:
    append_wrapped(out, value->string);
    break;
  case TN_OPTION_PIPELINE:
    append_pipeline(out, value->pipeline);
    break;
  default:
    append_list(out, option, value);
  }
}

// An option that no one has set is left out if its default is empty text.
static bool has_value(const tn_option_def *option, const option_value *value) {
  if (value->place.passage || option->default_value)
    return value->place.passage || *option->default_value;
  return option->type < TN_OPTION_STRING || option->type == TN_OPTION_ENUM;
}

static int compare_option_names(const void *a, const void *b) {
  return strcmp((*(const tn_option_def *const *)a)->name, (*(const tn_option_def *const *)b)->name);
}

void append_use(buffer *out, const pass_use *use) {
  const tn_pass_def *pass = &use->record->definition;
  TN_VECTOR(const tn_option_def *) written = {0};
  for (size_t i = 0; i < use->record->option_count; i++)
    if (has_value(&pass->options[i], &use->options[i]))
      TN_PUSH(written, &pass->options[i]);
  append(out, pass->name);
  if (!written.count)
    return;
  qsort((void *)written.items, written.count, sizeof(tn_option_def *), compare_option_names);
  TN_FOR_EACH (option, written) {
    append_format(out, "%c%s=", option == written.items ? '{' : ' ', (*option)->name);
    append_option_value(out, *option, &use->options[*option - pass->options]);
  }
  append_char(out, '}');
  TN_RELEASE(written);
}
