// The dialect's types. A named struct holds its members like any other; where it contains itself,
// the inner mention is a struct with the name alone.
#include "llvm.h"

enum { ARRAY_LENGTH, ARRAY_ELEMENT };
enum { STRUCT_NAME, STRUCT_BODY, STRUCT_PACKED, STRUCT_OPAQUE };
enum { FUNCTION_SIGNATURE, FUNCTION_VARIADIC };
enum { TARGET_NAME, TARGET_TYPES, TARGET_INTEGERS };

typedef TN_VECTOR(tn_type) type_list;

static tn_attr parameter(tn_type type, size_t index) {
  return tn_type_parameters(type).items[index];
}

static tn_types types_in(tn_attr tuple) {
  return tuple ? tn_tuple_type_members(tn_type_attr_value(tuple)) : (tn_types){0};
}

static tn_attr tuple_of(tn_context *context, tn_types types) {
  return tn_type_attr(tn_tuple_type(context, types));
}

// ---- Classes of types

bool is_llvm_float(tn_type type) {
  if (tn_type_kind_of(type) != TN_TYPE_FLOAT)
    return type_is(type, LLVM_PPC_FP128);
  return tn_type_width(type) >= 16 && strcmp(tn_float_type_name(type), "tf32") != 0;
}

bool is_llvm_type(tn_type type) {
  switch (tn_type_kind_of(type)) {
  case TN_TYPE_INTEGER:
    return tn_type_is_signless(type, 0);
  case TN_TYPE_FLOAT:
    return is_llvm_float(type);
  case TN_TYPE_VECTOR:
    return tn_type_shape(type).count == 1;
  case TN_TYPE_DIALECT:
    return (uintptr_t)tn_type_definition(type) - (uintptr_t)type_table <=
           LLVM_X86_AMX * sizeof(tn_data_def);
  case TN_TYPE_OPAQUE:
    return true;
  default:
    return false;
  }
}

static bool are_all(bool (*is_fit)(tn_type), tn_types types) {
  TN_FOR_EACH (type, types)
    if (!is_fit(*type))
      return false;
  return true;
}

bool is_llvm_type_throughout(tn_type type) {
  if (!is_llvm_type(type))
    return false;
  if (is_vector(type) || type_is(type, LLVM_ARRAY))
    return is_llvm_type_throughout(is_vector(type)
                                       ? tn_type_element(type)
                                       : tn_type_attr_value(parameter(type, ARRAY_ELEMENT)));
  if (type_is(type, LLVM_STRUCT))
    return are_all(is_llvm_type_throughout, types_in(parameter(type, STRUCT_BODY)));
  if (type_is(type, LLVM_TARGET))
    return are_all(is_llvm_type_throughout, types_in(parameter(type, TARGET_TYPES)));
  if (!type_is(type, LLVM_FUNCTION))
    return true;
  signature parts = signature_of(type);
  return are_all(is_llvm_type_throughout, parts.inputs) &&
         are_all(is_llvm_type_throughout, parts.results);
}

bool is_llvm_vector(tn_type type) {
  return is_vector(type) && is_llvm_type_throughout(type) &&
         !type_is(tn_type_element(type), LLVM_PPC_FP128);
}

bool is_scalable(tn_type type) {
  for (size_t i = 0; is_vector(type) && i < tn_type_shape(type).count; i++)
    if (tn_vector_type_is_scalable(type, i))
      return true;
  return false;
}

bool is_aggregate(tn_type type) { return type_is(type, LLVM_STRUCT) || type_is(type, LLVM_ARRAY); }

static bool can_be_argument(tn_type type) {
  return !type_is(type, LLVM_VOID) && !type_is(type, LLVM_FUNCTION);
}

static bool can_be_result(tn_type type) {
  return can_be_argument(type) && !type_is(type, LLVM_LABEL) && !type_is(type, LLVM_METADATA);
}

static bool can_be_member(tn_type type) {
  return can_be_result(type) && !type_is(type, LLVM_TOKEN);
}

bool is_first_class(tn_type type) { return is_llvm_type(type) && can_be_argument(type); }

bool can_be_zero(tn_type type) {
  return !type_is(type, LLVM_TARGET) ||
         starts_with(tn_string_attr_value(parameter(type, TARGET_NAME)), "spirv.");
}

bool is_loadable(tn_type type) {
  if (type_is(type, LLVM_STRUCT))
    return !parameter(type, STRUCT_OPAQUE);
  if (!can_be_zero(type))
    return tn_string_is(tn_string_attr_value(parameter(type, TARGET_NAME)), "aarch64.svcount");
  return is_first_class(type);
}

// ---- Making types and taking them apart

tn_type pointer_type(tn_context *context) {
  return tn_dialect_type(context, "llvm.ptr", (tn_attrs){0});
}

uint64_t address_space(tn_type pointer) { return tn_integer_attr_unsigned(parameter(pointer, 0)); }

tn_type array_type(tn_type element, uint64_t length) {
  tn_context *context = tn_type_context(element);
  return tn_dialect_type(
      context, "llvm.array",
      TN_ATTRS(integer_attr(context, 64, (int64_t)length), tn_type_attr(element)));
}

tn_type literal_struct_type(tn_context *context, tn_types members) {
  return tn_dialect_type(context, "llvm.struct", TN_ATTRS(NULL, tuple_of(context, members)));
}

bool is_packed(tn_type structure) { return parameter(structure, STRUCT_PACKED); }

// What the context knows the first definition of a named struct by.
static tn_attr struct_key(tn_attr name) { return context_key("llvm.struct", name); }

static bool is_mention(tn_type type) {
  return type_is(type, LLVM_STRUCT) && !parameter(type, STRUCT_BODY) &&
         !parameter(type, STRUCT_OPAQUE);
}

static bool is_finite(tn_type type) {
  while (type_is(type, LLVM_ARRAY))
    type = tn_type_attr_value(parameter(type, ARRAY_ELEMENT));
  return !type_is(type, LLVM_STRUCT) ||
         (!is_mention(type) && are_all(is_finite, types_in(parameter(type, STRUCT_BODY))));
}

bool is_recursive(tn_type type) { return !is_finite(type); }

// The whole struct, in place of a mention of its name.
static tn_type resolved(tn_type type) {
  if (!is_mention(type))
    return type;
  tn_context *context = tn_type_context(type);
  tn_attr name = parameter(type, STRUCT_NAME);
  tn_attr known = tn_context_bind(context, struct_key(name), NULL);
  if (!tn_attr_is(known, TN_ATTR_ARRAY))
    return type;
  tn_attrs parts = tn_array_attr_items(known);
  return tn_dialect_type(context, "llvm.struct",
                         TN_ATTRS(name, parts.items[0], parts.count > 1 ? parts.items[1] : NULL));
}

uint64_t member_count(tn_type type) {
  if (type_is(type, LLVM_STRUCT))
    return types_in(parameter(type, STRUCT_BODY)).count;
  if (type_is(type, LLVM_ARRAY))
    return tn_integer_attr_unsigned(parameter(type, ARRAY_LENGTH));
  return is_vector(type) && tn_type_shape(type).count ? (uint64_t)tn_type_shape(type).items[0] : 0;
}

tn_type member_type(tn_type type, uint64_t index) {
  if (type_is(type, LLVM_STRUCT)) {
    tn_types members = types_in(parameter(type, STRUCT_BODY));
    return index < members.count ? resolved(members.items[index]) : NULL;
  }
  if (type_is(type, LLVM_ARRAY))
    return resolved(tn_type_attr_value(parameter(type, ARRAY_ELEMENT)));
  return is_vector(type) ? tn_type_element(type) : NULL;
}

static tn_attr signature_attr(tn_context *context, signature parts) {
  if (parts.results.count == 1 && type_is(parts.results.items[0], LLVM_VOID))
    parts.results.count = 0;
  return tn_type_attr(tn_function_type(context, parts.inputs, parts.results));
}

tn_type function_type(tn_context *context, signature parts) {
  return tn_dialect_type(
      context, "llvm.func",
      TN_ATTRS(signature_attr(context, parts), parts.is_variadic ? tn_unit_attr(context) : NULL));
}

static signature signature_in(const tn_attr *parameters) {
  tn_type type = tn_type_attr_value(parameters[FUNCTION_SIGNATURE]);
  return (signature){tn_function_type_inputs(type), tn_function_type_results(type),
                     parameters[FUNCTION_VARIADIC]};
}

signature signature_of(tn_type function) {
  return signature_in(tn_type_parameters(function).items);
}

// ---- Verifying

static const char *verify_array(tn_context *context, const tn_attr *parameters) {
  (void)context;
  return can_be_member(tn_type_attr_value(parameters[ARRAY_ELEMENT]))
             ? NULL
             : "invalid array element type";
}

static const char *verify_function(tn_context *context, const tn_attr *parameters) {
  (void)context;
  signature parts = signature_in(parameters);
  if (parts.results.count > 1 || !are_all(can_be_result, parts.results))
    return "invalid function result type";
  return are_all(can_be_argument, parts.inputs) ? NULL : "invalid function argument type";
}

// Equality up to named structs, which a recursive type unfolds to different depths.
static bool is_same_shape(tn_attr a, tn_attr b) {
  if (a == b || !a || !b || tn_attr_kind_of(a) != tn_attr_kind_of(b))
    return a == b;
  if (tn_attr_is(a, TN_ATTR_TYPE)) {
    tn_type left = tn_type_attr_value(a), right = tn_type_attr_value(b);
    if (tn_type_kind_of(left) != tn_type_kind_of(right) || is_vector(left) ||
        tn_type_definition(left) != tn_type_definition(right))
      return false;
    if (type_is(left, LLVM_STRUCT) && parameter(left, STRUCT_NAME))
      return parameter(left, STRUCT_NAME) == parameter(right, STRUCT_NAME);
  } else if (!tn_attr_is(a, TN_ATTR_ARRAY)) {
    return false;
  }
  tn_attrs these = tn_attr_children(a), those = tn_attr_children(b);
  bool is_same = these.count && these.count == those.count;
  for (size_t i = 0; is_same && i < these.count; i++)
    is_same = is_same_shape(these.items[i], those.items[i]);
  return is_same;
}

static const char *verify_struct(tn_context *context, const tn_attr *parameters) {
  tn_attr name = parameters[STRUCT_NAME], body = parameters[STRUCT_BODY];
  if (!are_all(can_be_member, types_in(body)))
    return "invalid LLVM structure element type";
  if (!name)
    return body && !parameters[STRUCT_OPAQUE] ? NULL : "only identified structs can be opaque";
  if (!body && !parameters[STRUCT_OPAQUE])
    return NULL;
  tn_attr parts[] = {body, parameters[STRUCT_PACKED]};
  tn_attr definition =
      body ? tn_array_attr(context, (tn_attrs){parts, parts[1] ? 2 : 1}) : tn_unit_attr(context);
  if (is_same_shape(definition, tn_context_bind(context, struct_key(name), definition)))
    return NULL;
  return body ? "identified type already used with a different body"
              : "redeclaring defined struct as opaque";
}

// ---- Syntax

static void print_member(tn_printer *printer, tn_type type) {
  bool is_short = is_llvm_type_throughout(type) && !type_is(type, LLVM_PPC_FP128);
  (is_short ? tn_print_short_type : tn_print_type)(printer, type);
}

static void print_members(tn_printer *printer, tn_types types) {
  for (size_t i = 0; i < types.count; i++) {
    tn_print(printer, i ? ", " : "");
    print_member(printer, types.items[i]);
  }
}

// Reads `(a, b)`, which may end in `...` if `is_variadic` is given.
static bool parse_members(tn_parser *parser, type_list *types, bool *is_variadic) {
  if (!tn_expect(parser, "("))
    return false;
  if (tn_accept(parser, ")"))
    return true;
  do {
    if (is_variadic && (*is_variadic = tn_accept(parser, "...")))
      break;
    tn_type type = tn_parse_short_type(parser);
    if (!type)
      return false;
    TN_PUSH(*types, type);
  } while (tn_accept(parser, ","));
  return tn_expect(parser, ")");
}

static bool parse_pointer(tn_parser *parser) {
  return !tn_accept(parser, "<") ||
         ((tn_peek_integer(parser) || tn_parser_error(parser, "expected an address space")) &&
          tn_parse_field(parser, "addressSpace") && tn_expect(parser, ">"));
}

static void print_pointer(tn_printer *printer, const tn_attr *parameters) {
  if (case_of(parameters[0])) {
    tn_print(printer, "<");
    tn_print_integer(printer, case_of(parameters[0]));
    tn_print(printer, ">");
  }
}

static bool parse_array(tn_parser *parser) {
  int64_t length = 0;
  if (!tn_expect(parser, "<") || !parse_integer_within(parser, 0, INT64_MAX, &length))
    return false;
  if (!tn_accept(parser, "x"))
    return tn_parser_error(parser, "expected 'x' between spaces, as in !llvm.array<4 x i8>");
  tn_type element = tn_parse_short_type(parser);
  if (!element)
    return false;
  tn_parser_set_attr(parser, "numElements", integer_attr(tn_parser_context(parser), 64, length));
  tn_parser_set_attr(parser, "elementType", tn_type_attr(element));
  return tn_expect(parser, ">");
}

static void print_array(tn_printer *printer, const tn_attr *parameters) {
  tn_print(printer, "<");
  tn_print_integer(printer, tn_integer_attr_value(parameters[ARRAY_LENGTH]));
  tn_print(printer, " x ");
  print_member(printer, tn_type_attr_value(parameters[ARRAY_ELEMENT]));
  tn_print(printer, ">");
}

// The named structs whose bodies this thread is reading, from the innermost.
typedef struct open_struct {
  tn_attr name;
  const struct open_struct *outer;
} open_struct;

static _Thread_local const open_struct *open_structs;

static bool is_open(tn_attr name) {
  const open_struct *entry = open_structs;
  while (entry && entry->name != name)
    entry = entry->outer;
  return entry;
}

static bool parse_struct_body(tn_parser *parser, tn_attr name) {
  if (parse_flag(parser, "opaque", "opaque"))
    return true;
  if (name && is_open(name))
    return tn_parser_error(parser, "identifier already used for an enclosing struct");
  parse_flag(parser, "packed", "packed");
  open_struct self = {name, open_structs};
  type_list members = {0};
  open_structs = &self;
  bool is_read = parse_members(parser, &members, NULL);
  open_structs = self.outer;
  if (is_read)
    tn_parser_set_attr(parser, "body",
                       tuple_of(tn_parser_context(parser), TN_AS(tn_types, members)));
  TN_RELEASE(members);
  return is_read;
}

static bool parse_struct(tn_parser *parser) {
  if (!tn_expect(parser, "<"))
    return false;
  tn_attr name = NULL;
  if (tn_peek(parser, "\"")) {
    if (!(name = tn_parse_string(parser)))
      return false;
    tn_parser_set_attr(parser, "name", name);
    if (tn_peek(parser, ">"))
      return is_open(name) ? tn_expect(parser, ">")
                           : tn_parser_error(parser, "struct without a body only allowed in a "
                                                     "recursive struct");
    if (!tn_expect(parser, ","))
      return false;
  }
  return parse_struct_body(parser, name) && tn_expect(parser, ">");
}

static void print_struct(tn_printer *printer, const tn_attr *parameters) {
  tn_print(printer, "<");
  if (parameters[STRUCT_NAME]) {
    tn_print_string(printer, tn_string_attr_value(parameters[STRUCT_NAME]));
    tn_print(printer, parameters[STRUCT_OPAQUE] ? ", opaque" : parameters[STRUCT_BODY] ? ", " : "");
  }
  if (parameters[STRUCT_BODY]) {
    tn_print(printer, parameters[STRUCT_PACKED] ? "packed (" : "(");
    print_members(printer, types_in(parameters[STRUCT_BODY]));
    tn_print(printer, ")");
  }
  tn_print(printer, ">");
}

static bool parse_function(tn_parser *parser) {
  tn_context *context = tn_parser_context(parser);
  tn_type result = tn_expect(parser, "<") ? tn_parse_short_type(parser) : NULL;
  type_list inputs = {0};
  bool is_variadic = false, is_read = result && parse_members(parser, &inputs, &is_variadic);
  if (is_read) {
    signature parts = {TN_AS(tn_types, inputs), {&result, 1}, is_variadic};
    tn_parser_set_attr(parser, "signature", signature_attr(context, parts));
    tn_parser_set_attr(parser, "varArg", is_variadic ? tn_unit_attr(context) : NULL);
  }
  TN_RELEASE(inputs);
  return is_read && tn_expect(parser, ">");
}

static void print_function(tn_printer *printer, const tn_attr *parameters) {
  signature parts = signature_in(parameters);
  tn_print(printer, parts.results.count ? "<" : "<void");
  print_members(printer, parts.results);
  tn_print(printer, " (");
  print_members(printer, parts.inputs);
  if (parts.is_variadic)
    tn_print(printer, parts.inputs.count ? ", ..." : "...");
  tn_print(printer, ")>");
}

static bool parse_target(tn_parser *parser) {
  tn_context *context = tn_parser_context(parser);
  type_list types = {0};
  TN_VECTOR(int64_t) integers = {0};
  bool is_read = tn_expect(parser, "<") && tn_parse_field(parser, "extTypeName");
  while (is_read && tn_accept(parser, ",")) {
    if (integers.count || tn_peek_integer(parser)) {
      TN_PUSH(integers, 0);
      is_read = parse_integer_within(parser, 0, UINT32_MAX, &TN_LAST(integers));
    } else {
      TN_PUSH(types, tn_parse_short_type(parser));
      is_read = TN_LAST(types);
    }
  }
  if (is_read) {
    tn_parser_set_attr(parser, "typeParams", tuple_of(context, TN_AS(tn_types, types)));
    tn_parser_set_attr(parser, "intParams", dense_array(context, 64, TN_AS(tn_integers, integers)));
  }
  TN_RELEASE(types);
  TN_RELEASE(integers);
  return is_read && tn_expect(parser, ">");
}

static void print_target(tn_printer *printer, const tn_attr *parameters) {
  tn_types types = types_in(parameters[TARGET_TYPES]);
  tn_integers integers = tn_dense_array_attr_items(parameters[TARGET_INTEGERS]);
  tn_print(printer, "<");
  tn_print_string(printer, tn_string_attr_value(parameters[TARGET_NAME]));
  tn_print(printer, types.count ? ", " : "");
  tn_print_types(printer, types);
  TN_FOR_EACH (integer, integers) {
    tn_print(printer, ", ");
    tn_print_integer(printer, *integer);
  }
  tn_print(printer, ">");
}

const tn_data_def type_table[] = {
    [LLVM_POINTER] = {"ptr", "addressSpace: ui32 = 0", .parse = parse_pointer,
                      .print = print_pointer, .flags = TN_VECTOR_ELEMENT},
    [LLVM_ARRAY] = {"array", "numElements: i64, elementType: type", .verify = verify_array,
                    .parse = parse_array, .print = print_array},
    [LLVM_STRUCT] = {"struct", "name: string?, body: type<tuple>?, packed: unit, opaque: unit",
                     .verify = verify_struct, .parse = parse_struct, .print = print_struct},
    [LLVM_FUNCTION] = {"func", "signature: type<function>, varArg: unit", .verify = verify_function,
                       .parse = parse_function, .print = print_function},
    [LLVM_VOID] = {.name = "void"},
    [LLVM_TOKEN] = {.name = "token"},
    [LLVM_LABEL] = {.name = "label"},
    [LLVM_METADATA] = {.name = "metadata"},
    [LLVM_TARGET] = {"target",
                     "extTypeName: string, typeParams: type<tuple>, intParams: dense_array<i64>",
                     .parse = parse_target, .print = print_target},
    [LLVM_PPC_FP128] = {"ppc_fp128", .flags = TN_VECTOR_ELEMENT | TN_MEMREF_ELEMENT},
    [LLVM_X86_AMX] = {.name = "x86_amx"},
    {0},
};
