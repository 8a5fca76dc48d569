// What the function ops of all dialects have to meet.
#include <tenon/text.h>

#include "ir/schema.h"

static bool verify_entry(tn_op *function, tn_type type, tn_named_attr entry, bool is_result) {
  tn_string name = tn_string_attr_value(entry.name);
  if (!memchr(name.data, '.', name.size))
    return tn_op_error(function, "has the %s attribute '%s', whose name needs a dialect's prefix",
                       is_result ? "result" : "argument", name.data);
  const tn_dialect_def *owner = dialect_of_name(function->kind->context, name)->definition;
  return !owner || !owner->verify_signature_attr ||
         owner->verify_signature_attr(function, type, entry, is_result);
}

static bool verify_attr_list(tn_op *function, tn_types types, bool is_result) {
  const char *name = is_result ? "res_attrs" : "arg_attrs";
  tn_attr list = tn_op_attr(function, name);
  if (!list)
    return true;
  if (!tn_attr_is(list, TN_ATTR_ARRAY) || tn_array_attr_items(list).count != types.count)
    return tn_op_error(function, "needs %zu dictionaries in '%s'", types.count, name);
  for (size_t i = 0; i < types.count; i++) {
    tn_attr dictionary = tn_array_attr_items(list).items[i];
    if (!tn_attr_is(dictionary, TN_ATTR_DICTIONARY))
      return tn_op_error(function, "may have only dictionaries in '%s'", name);
    tn_named_attrs entries = tn_dictionary_attr_entries(dictionary);
    TN_FOR_EACH (entry, entries)
      if (!verify_entry(function, types.items[i], *entry, is_result))
        return false;
  }
  return true;
}

static bool verify_body(const tn_op *function, tn_types inputs) {
  const tn_block *entry = function->region_count ? op_regions(function)->first_block : NULL;
  if (!entry)
    return true;
  if (entry->argument_count != inputs.count)
    return tn_op_error(function, "has %zu arguments in its type, but %u in its entry block",
                       inputs.count, entry->argument_count);
  for (size_t i = 0; i < inputs.count; i++)
    if (entry->arguments[i]->type != inputs.items[i])
      return tn_op_error(function,
                         "has '%s' as argument #%zu in its type, but '%s' in its entry block",
                         tn_type_text(inputs.items[i]), i, tn_type_text(entry->arguments[i]->type));
  return true;
}

bool tn_verify_signature(tn_op *function, tn_types inputs, tn_types results) {
  return verify_attr_list(function, inputs, false) && verify_attr_list(function, results, true) &&
         verify_body(function, inputs);
}
