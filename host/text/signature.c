// The signature that function ops of any dialect have in their custom form.
#include "text/op_reader.h"
#include "text/op_writer.h"

// The inputs or the results.
typedef struct side {
  TN_VECTOR(tn_type) types;
  TN_VECTOR(tn_attr) attrs;
  bool has_attrs;
} side;

// ---- Reading

static bool read_typed_item(tn_parser *parser, side *items) {
  tn_type type = tn_parse_type(parser);
  if (!type)
    return false;
  tn_attr attrs = *parser->cursor == '{' ? read_dictionary_once(parser)
                                         : tn_dictionary_attr(parser->context, (tn_named_attrs){0});
  TN_PUSH(items->types, type);
  TN_PUSH(items->attrs, attrs);
  items->has_attrs |= attrs && tn_dictionary_attr_entries(attrs).count;
  return attrs;
}

static bool read_input(tn_parser *parser, side *inputs) {
  argument_drafts *arguments = &parser->draft->arguments;
  bool is_named = *parser->cursor == '%';
  if (inputs->types.count && is_named != (arguments->count != 0))
    return fail_at(parser, parser->cursor, "either all arguments have names, or none");
  if (is_named && !(tn_parse_argument(parser, false) && expect_char(parser, ':')))
    return false;
  if (!read_typed_item(parser, inputs))
    return false;
  argument_draft unnamed, *argument = is_named ? &TN_LAST(*arguments) : &unnamed;
  argument->type = TN_LAST(inputs->types);
  return read_optional_location(parser, &argument->location, &argument->later_alias);
}

static bool read_inputs(tn_parser *parser, side *inputs, bool *is_variadic) {
  if (!expect_char(parser, '('))
    return false;
  for (bool more = *parser->cursor != ')'; more; more = accept_char(parser, ',')) {
    if (is_variadic && tn_accept(parser, "...")) {
      *is_variadic = true;
      break;
    }
    if (!read_input(parser, inputs))
      return false;
  }
  return expect_char(parser, ')');
}

static bool read_results(tn_parser *parser, side *results) {
  if (!tn_accept(parser, "->"))
    return true;
  if (!accept_char(parser, '(')) {
    TN_PUSH(results->types, tn_parse_type(parser));
    return TN_LAST(results->types);
  }
  for (bool more = *parser->cursor != ')'; more; more = accept_char(parser, ','))
    if (!read_typed_item(parser, results))
      return false;
  return expect_char(parser, ')');
}

static void finish_side(tn_parser *parser, side *items, const char *name, bool is_read) {
  if (is_read && items->has_attrs)
    tn_parser_set_attr(parser, name, tn_array_attr(parser->context, TN_AS(tn_attrs, items->attrs)));
  TN_RELEASE(items->types);
  TN_RELEASE(items->attrs);
}

tn_type tn_parse_signature(tn_parser *parser, bool *is_variadic) {
  side inputs = {0}, results = {0};
  if (is_variadic)
    *is_variadic = false;
  tn_type type = NULL;
  if (read_inputs(parser, &inputs, is_variadic) && read_results(parser, &results))
    type = tn_function_type(parser->context, TN_AS(tn_types, inputs.types),
                            TN_AS(tn_types, results.types));
  finish_side(parser, &inputs, "arg_attrs", type);
  finish_side(parser, &results, "res_attrs", type);
  parser->draft->needs_block = true;
  return type;
}

// ---- Writing

// The dictionary at `index` in an `arg_attrs` or a `res_attrs`, unless there is none or it is
// empty.
static const node *attrs_at(tn_attr list, size_t index) {
  const node *all = attr_node(list);
  const node *found =
      tn_attr_is(list, TN_ATTR_ARRAY) && index < all->child_count ? all->children[index] : NULL;
  return found && found->child_count ? found : NULL;
}

static void write_items(tn_printer *printer, tn_types types, tn_attr attrs, const tn_block *entry) {
  for (size_t i = 0; i < types.count; i++) {
    put(printer, i ? ", " : "");
    if (entry && i < entry->argument_count) {
      write_argument(printer, entry->arguments[i], attrs_at(attrs, i));
    } else {
      tn_print_type(printer, types.items[i]);
      write_spaced(printer, attrs_at(attrs, i));
    }
  }
}

void tn_print_signature(tn_printer *printer, tn_types inputs, bool is_variadic, tn_types results,
                        const tn_region *body) {
  put_char(printer, '(');
  write_items(printer, inputs, tn_printer_attr(printer, "arg_attrs"),
              body ? body->first_block : NULL);
  put(printer, !is_variadic ? ")" : inputs.count ? ", ...)" : "...)");
  if (!results.count)
    return;
  tn_attr attrs = tn_printer_attr(printer, "res_attrs");
  bool is_bare = is_bare_result(results.count, results.items[0]) && !attrs_at(attrs, 0);
  put(printer, is_bare ? " -> " : " -> (");
  write_items(printer, results, attrs, NULL);
  put(printer, is_bare ? "" : ")");
}
