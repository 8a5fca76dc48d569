// The part of a reproducer that is not IR, in MLIR's format:
//
//   {-# external_resources: { mlir_reproducer: {
//     pipeline: "builtin.module(cse)", disable_threading: false, verify_each: true } } #-}
#include <tenon/attributes.h>
#include <tenon/ir.h>

#include "ir/context.h"
#include "pipeline/command.h"

static const char section_name[] = "external_resources", group_name[] = "mlir_reproducer";

static bool is_named(tn_attr name, const char *text) {
  return tn_string_is(tn_string_attr_value(name), text);
}

static bool is_of_reproducer(const resource *entry) {
  return is_named(entry->section, section_name) && is_named(entry->group, group_name);
}

static void drop_entries(tn_context *context) {
  size_t kept = 0;
  TN_FOR_EACH (entry, context->resources)
    if (!is_of_reproducer(entry))
      context->resources.items[kept++] = *entry;
  context->resources.count = kept;
}

static bool read_switch(tn_string text, bool *value) {
  *value = tn_string_is(text, "true");
  return *value || tn_string_is(text, "false");
}

static bool read_pipeline(tn_context *context, tn_string text, const char **pipeline) {
  char *copy = copy_string(text);
  tn_attr value = tn_attr_from_text(context, copy);
  tn_free(copy);
  if (tn_attr_is(value, TN_ATTR_STRING))
    *pipeline = tn_string_attr_value(value).data;
  return tn_attr_is(value, TN_ATTR_STRING);
}

static bool read_entry(tn_context *context, const resource *entry, reproducer_settings *settings) {
  if (is_named(entry->key, "pipeline"))
    return read_pipeline(context, entry->value, &settings->pipeline);
  if (is_named(entry->key, "disable_threading"))
    return read_switch(entry->value, &settings->has_one_thread);
  return is_named(entry->key, "verify_each") && read_switch(entry->value, &settings->verifies_each);
}

bool tenon_reproducer_take(tn_op *module, reproducer_settings *settings) {
  tn_context *context = tn_op_context(module);
  *settings = (reproducer_settings){.verifies_each = true};
  TN_FOR_EACH (entry, context->resources)
    if (is_of_reproducer(entry) && !read_entry(context, entry, settings))
      return tn_error(context, tn_op_location(module),
                      "a reproducer has `pipeline: \"...\"`, and `disable_threading` and "
                      "`verify_each` as true or false; it cannot have `%.*s: %.*s`",
                      TN_STRING_ARGS(tn_string_attr_value(entry->key)),
                      TN_STRING_ARGS(entry->value));
  drop_entries(context);
  return settings->pipeline || tn_error(context, tn_op_location(module),
                                        "this is not a reproducer: it names no pipeline");
}

static void add_entry(tn_context *context, const char *key, const char *value) {
  TN_PUSH(context->resources, (resource){tn_string_attr(context, tn_str(section_name)),
                                         tn_string_attr(context, tn_str(group_name)),
                                         tn_string_attr(context, tn_str(key)), tn_str(value)});
}

bool tenon_reproducer_write(tn_op *module, const reproducer_settings *settings, uint32_t flags,
                            tn_sink sink, void *data) {
  tn_context *context = tn_op_context(module);
  __typeof__(context->resources) own = context->resources;
  context->resources = (__typeof__(own)){0};
  TN_FOR_EACH (entry, own)
    TN_PUSH(context->resources, *entry);
  drop_entries(context);
  add_entry(context, "pipeline", tn_attr_text(tn_string_attr(context, tn_str(settings->pipeline))));
  add_entry(context, "disable_threading", settings->has_one_thread ? "true" : "false");
  add_entry(context, "verify_each", settings->verifies_each ? "true" : "false");
  flags &= TN_WRITE_GENERIC | TN_WRITE_LOCATIONS;
  flags |= tenon_is_valid(module) ? 0 : TN_WRITE_GENERIC;
  bool has_worked =
      tn_write(module, &(tn_write_options){sizeof(tn_write_options), flags, 0}, sink, data);
  TN_RELEASE(context->resources);
  context->resources = own;
  return has_worked;
}
