// What a module holds besides functions: globals, aliases, ifuncs, comdats and module flags.
#include "llvm.h"

linkage linkage_of(const tn_op *symbol) { return (linkage)case_of(tn_op_attr(symbol, "linkage")); }

// ---- Syntax

static void parse_case_into(tn_parser *parser, const char *enumeration, const char *field) {
  // MLIR has no word for the default visibility.
  int64_t value = tn_peek(parser, "default") ? 0 : parse_optional_case(parser, enumeration);
  tn_parser_set_attr(parser, field, integer_attr(tn_parser_context(parser), 64, value));
}

static bool has_thread_local(const char *const *fields) {
  return fields[1] && strcmp(fields[1], "thread_local_") == 0;
}

// `internal hidden thread_local unnamed_addr`, each of which may be left out.
bool parse_linkage(tn_parser *parser, const char *const *fields) {
  set_wrapped_case(parser, "linkage", "llvm.linkage", parse_optional_case(parser, "Linkage"));
  parse_case_into(parser, "Visibility", "visibility_");
  if (has_thread_local(fields))
    parse_flag(parser, "thread_local", "thread_local_");
  parse_case_into(parser, "UnnamedAddress", "unnamed_addr");
  return true;
}

void print_linkage(tn_printer *printer, const char *const *fields) {
  const tn_op *op = tn_printer_op(printer);
  tn_print_enum(printer, "Linkage", linkage_of(op));
  print_optional_case(printer, "Visibility", tn_op_attr(op, "visibility_"));
  if (has_thread_local(fields) && tn_op_attr(op, "thread_local_"))
    tn_print(printer, " thread_local");
  print_optional_case(printer, "UnnamedAddress", tn_op_attr(op, "unnamed_addr"));
}

bool parse_comdat_use(tn_parser *parser) {
  return !tn_accept(parser, "comdat") ||
         (tn_expect(parser, "(") && tn_parse_field(parser, "comdat") && tn_expect(parser, ")"));
}

void print_comdat_use(tn_printer *printer) {
  tn_attr comdat = tn_printer_attr(printer, "comdat");
  if (comdat) {
    tn_print(printer, " comdat(");
    tn_print_attr(printer, comdat);
    tn_print(printer, ")");
  }
}

static const char *const variable_linkage[] = {"linkage", "thread_local_"};

static bool parse_global(tn_parser *parser) {
  tn_location start = tn_parser_location(parser);
  parse_linkage(parser, variable_linkage);
  parse_flag(parser, "constant", "constant");
  if (!tn_parse_field(parser, "sym_name") || !tn_expect(parser, "(") ||
      !(tn_peek(parser, ")") || tn_parse_field(parser, "value")) || !tn_expect(parser, ")") ||
      !parse_comdat_use(parser) || !tn_parse_attr_dict(parser))
    return false;
  if (tn_accept(parser, ":"))
    return tn_parse_field(parser, "global_type") &&
           (!tn_peek(parser, "{") || tn_parse_region(parser, "initializer"));
  tn_attr value = tn_parser_attr(parser, "value");
  if (!tn_attr_is(value, TN_ATTR_STRING))
    return tn_error(tn_parser_context(parser), start,
                    "type can only be omitted for string globals");
  tn_type byte = tn_integer_type(tn_parser_context(parser), 8);
  tn_parser_set_attr(parser, "global_type",
                     tn_type_attr(array_type(byte, tn_string_attr_value(value).size)));
  return true;
}

static void print_global(tn_printer *printer, tn_op *op) {
  tn_attr value = tn_op_attr(op, "value");
  tn_print(printer, " ");
  print_linkage(printer, variable_linkage);
  tn_print(printer, tn_op_attr(op, "constant") ? " constant " : " ");
  tn_print_symbol_name(printer, tn_symbol_name(op));
  tn_print(printer, "(");
  if (value)
    tn_print_attr(printer, value);
  tn_print(printer, ")");
  print_comdat_use(printer);
  tn_print_attr_dict(printer, "sym_name global_type constant value linkage unnamed_addr "
                              "thread_local_ visibility_ comdat +addr_space");
  if (tn_attr_is(value, TN_ATTR_STRING))
    return;
  tn_print(printer, " : ");
  tn_print_type(printer, type_attr_of(op, "global_type"));
  if (tn_op_body(op, 0)) {
    tn_print(printer, " ");
    tn_print_region(printer, tn_op_region(op, 0), TN_HIDE_ARGUMENTS);
  }
}

// ---- Globals and aliases

static bool verify_in_module(tn_op *op) {
  const tn_op *parent = tn_op_parent(op);
  return !parent || !tn_kind_is_defined(tn_op_kind(parent)) ||
         tn_op_has(parent, TN_SYMBOL_TABLE | TN_ISOLATED) ||
         tn_op_error(op, "must appear at the module level");
}

static bool verify_symbol_type(const tn_op *op, tn_type type) {
  bool is_valid = is_llvm_type(type) && !type_is(type, LLVM_VOID) && !type_is(type, LLVM_TOKEN) &&
                  !type_is(type, LLVM_METADATA) && !type_is(type, LLVM_LABEL);
  return is_valid || tn_op_error(op, "expects type to be a valid element type for an LLVM global");
}

// The type that the op's region returns; NULL, with a report, if the region is not a constant.
static tn_type verify_initializer(const tn_op *op) {
  const tn_op *last = tn_block_last_op(tn_op_body(op, 0));
  if (!tn_op_is(last, "llvm.return") || !tn_op_operands(last).count) {
    tn_op_error(op, "initializer region must end in an llvm.return of a value");
    return NULL;
  }
  TN_FOR_EACH_OP (inner, tn_op_body(op, 0)) {
    if (tn_kind_is_defined(tn_op_kind(inner)) && tn_op_effects(inner)) {
      tn_op_error(inner, "ops with side effects not allowed in global initializers");
      return NULL;
    }
  }
  return tn_op_operand_type(last, 0);
}

static bool is_zero(tn_attr value) {
  if (tn_attr_is(value, TN_ATTR_ARRAY)) {
    tn_attrs items = items_of(value);
    TN_FOR_EACH (item, items)
      if (!is_zero(*item))
        return false;
    return true;
  }
  if (tn_attr_is(value, TN_ATTR_SPARSE_ELEMENTS))
    return is_zero(tn_attr_children(value).items[1]);
  if (tn_attr_is(value, TN_ATTR_DENSE_ELEMENTS)) {
    int64_t count = tn_type_element_count(tn_attr_type(value));
    if (count > 1 && tn_dense_elements_attr_is_splat(value))
      count = 1;
    while (count > 0 && is_zero(tn_dense_elements_attr_get(value, (size_t)count - 1)))
      count--;
    return count <= 0;
  }
  return tn_facts_of(value) & TN_IS_ZERO;
}

static const char *global_problem(const tn_op *op, tn_type type) {
  tn_attr value = tn_op_attr(op, "value"), alignment = tn_op_attr(op, "alignment");
  if (!can_be_zero(type))
    return "this target extension type cannot be used in a global";
  if (value && type_is(type, LLVM_TARGET))
    return "global with target extension type can only be initialized with zero-initializer";
  if (value && tn_op_body(op, 0))
    return "cannot have both initializer value and region";
  if (value && linkage_of(op) == COMMON && !is_zero(value))
    return "expected zero value for 'common' linkage";
  if (linkage_of(op) == APPENDING && !type_is(type, LLVM_ARRAY))
    return "expected array type for 'appending' linkage";
  if (alignment && !is_power_of_two(tn_integer_attr_unsigned(alignment)))
    return "alignment attribute is not a power of 2";
  if (tn_integer_attr_value(tn_op_attr(op, "addr_space")) < 0)
    return "needs an address space that is not negative";
  return tn_attr_is(value, TN_ATTR_STRING) ? string_problem(value, type) : NULL;
}

static bool verify_global(tn_op *op) {
  tn_type type = type_attr_of(op, "global_type");
  if (!verify_symbol_type(op, type) || !verify_in_module(op))
    return false;
  const char *problem = global_problem(op, type);
  if (problem)
    return tn_op_error(op, "%s", problem);
  tn_type returned = tn_op_body(op, 0) ? verify_initializer(op) : type;
  return returned &&
         (returned == type ||
          tn_op_error(op, "initializer region type '%s' does not match global type '%s'",
                      tn_type_text(returned), tn_type_text(type)));
}

static bool verify_defined_linkage(const tn_op *op) {
  linkage kind = linkage_of(op);
  return (kind != APPENDING && kind != EXTERN_WEAK && kind != COMMON) ||
         tn_op_error(op, "cannot have 'appending', 'extern_weak' or 'common' linkage");
}

static bool verify_alias(tn_op *op) {
  if (!verify_symbol_type(op, type_attr_of(op, "alias_type")) || !verify_defined_linkage(op))
    return false;
  tn_type returned = verify_initializer(op);
  return returned && (is_pointer(returned) ||
                      tn_op_error(op, "initializer region must always return a pointer"));
}

static bool verify_ifunc(tn_op *op) {
  if (linkage_of(op) == AVAILABLE_EXTERNALLY)
    return tn_op_error(op, "cannot have 'available_externally' linkage");
  return verify_defined_linkage(op);
}

static bool verify_resolver(tn_op *op) {
  const tn_op *resolver = tn_symbol_resolve(op, tn_op_attr(op, "resolver"));
  for (int hops = 0; tn_op_is(resolver, "llvm.mlir.alias") && hops < TN_MAX_NESTING; hops++) {
    const tn_op *address = tn_value_op(tn_op_operand(tn_block_last_op(tn_op_body(resolver, 0)), 0));
    if (!tn_op_is(address, "llvm.mlir.addressof"))
      return true; // a computed address, which only LLVM can follow
    resolver = tn_symbol_resolve(op, tn_op_attr(address, "global_name"));
  }
  if (!tn_op_is(resolver, "llvm.func"))
    return tn_op_error(op, "must have a function resolver");
  if (!tn_op_body(resolver, 0) || linkage_of(resolver) == AVAILABLE_EXTERNALLY)
    return tn_op_error(op, "resolver must be a definition");
  tn_types results = signature_of(callable_type(resolver)).results;
  if (!results.count || !is_pointer(results.items[0]))
    return tn_op_error(op, "resolver must return a pointer");
  tn_type type = type_attr_of(op, "resolver_type");
  return (is_pointer(type) &&
          address_space(type) == tn_integer_attr_unsigned(tn_op_attr(op, "address_space"))) ||
         tn_op_error(op, "resolver has incorrect type");
}

// ---- Comdats, constructors and flags

bool verify_comdat_use(tn_op *op) {
  tn_attr comdat = tn_op_attr(op, "comdat");
  return !comdat || tn_op_is(tn_symbol_resolve(op, comdat), "llvm.comdat_selector") ||
         tn_op_error(op, "expected comdat symbol");
}

// An empty comdat keeps its block's label, since `{}` is a region without a block.
bool parse_comdat_body(tn_parser *parser, const char *const *fields) {
  return tn_parse_region(parser, fields[0]);
}

void print_comdat_body(tn_printer *printer, const char *const *fields) {
  (void)fields;
  tn_print_region(printer, tn_op_region(tn_printer_op(printer), 0), TN_SHOW_EMPTY_BLOCK);
}

static bool verify_comdat(tn_op *op) {
  if (tn_block_arguments(tn_op_body(op, 0)).count)
    return tn_op_error(op, "region should have no arguments");
  TN_FOR_EACH_OP (inner, tn_op_body(op, 0))
    if (!tn_op_is(inner, "llvm.comdat_selector"))
      return tn_op_error(inner, "only comdat selector symbols can appear in a comdat region");
  return true;
}

enum { LISTED_FUNCTIONS, LISTED_PRIORITIES, LISTED_DATA };

static bool verify_function_list(tn_op *op) {
  size_t count = items_of(tn_op_property(op, LISTED_FUNCTIONS)).count;
  return (items_of(tn_op_property(op, LISTED_PRIORITIES)).count == count &&
          items_of(tn_op_property(op, LISTED_DATA)).count == count) ||
         tn_op_error(op, "functions, priorities, and data must have the same number of elements");
}

static bool verify_listed_functions(tn_op *op) {
  tn_attrs names = items_of(tn_op_property(op, LISTED_FUNCTIONS));
  TN_FOR_EACH (name, names) {
    const tn_op *function = tn_symbol_resolve(op, *name);
    if (!tn_op_is(function, "llvm.func"))
      return tn_op_error(op, "'%s' does not reference a valid LLVM function", tn_attr_text(*name));
    if (!tn_op_body(function, 0))
      return tn_op_error(op, "'%s' does not have a definition", tn_attr_text(*name));
  }
  return true;
}

#define FUNCTION_LIST(list)                                                                        \
  {                                                                                                \
    "mlir.global_" list,                                                                           \
        .attributes =                                                                              \
            list ": array<symbol>, priorities: array<i32>, data: array<symbol | #llvm.zero>",      \
        .format = "`" list "` `=` $" list                                                          \
                  " `,` `priorities` `=` $priorities `,` `data` `=` $data attr-dict",              \
        .verify = verify_function_list, .verify_symbols = verify_listed_functions                  \
  }

const tn_op_def global_ops[] = {
    {"mlir.global",
     .attributes = "sym_name: symbol_name, global_type: type, value: any?, " LINKAGE_ATTRS
                   ", constant: unit, thread_local_: unit, externally_initialized: unit, "
                   "alignment: i64?, addr_space: i32 = 0, unnamed_addr: UnnamedAddress?, "
                   "section: string?, comdat: symbol_path?, target_specific_attrs: array?, "
                   "dbg_exprs: array<#llvm.di_global_variable_expression>?",
     .regions = "initializer: block?", .traits = TN_SYMBOL | TN_ISOLATED, .verify = verify_global,
     .verify_symbols = verify_comdat_use, .parse = parse_global, .print = print_global},
    {"mlir.alias",
     .attributes = "sym_name: symbol_name, alias_type: type, " LINKAGE_ATTRS
                   ", thread_local_: unit, unnamed_addr: UnnamedAddress?",
     .regions = "initializer: block",
     .format = "custom<Linkage>($linkage, $thread_local_, $visibility_, $unnamed_addr) $sym_name "
               "attr-dict `:` $alias_type $initializer",
     .traits = TN_SYMBOL | TN_ISOLATED, .verify = verify_alias},
    {"mlir.ifunc",
     .attributes = "sym_name: symbol_name, i_func_type: type, resolver: symbol, "
                   "resolver_type: type, " LINKAGE_ATTRS
                   ", address_space: i32 = 0, unnamed_addr: UnnamedAddress = none",
     .format = "custom<Linkage>($linkage, $visibility_, $unnamed_addr) $sym_name `:` $i_func_type "
               "`,` $resolver_type $resolver attr-dict",
     .traits = TN_SYMBOL | TN_ISOLATED, .verify = verify_ifunc, .verify_symbols = verify_resolver},
    {"comdat", .attributes = "sym_name: symbol_name", .regions = "body",
     .format = "$sym_name custom<ComdatBody>($body) attr-dict",
     .traits = TN_SYMBOL | TN_SYMBOL_TABLE | TN_NO_TERMINATOR, .verify = verify_comdat},
    {"comdat_selector", .attributes = "sym_name: symbol_name, comdat: Comdat",
     .format = "$sym_name $comdat attr-dict", .traits = TN_SYMBOL},
    FUNCTION_LIST("ctors"),
    FUNCTION_LIST("dtors"),
    {"linker_options", .attributes = "options: array<string>", .format = "$options attr-dict",
     .verify = verify_in_module},
    {"module_flags", .attributes = "flags: array<#llvm.mlir.module_flag>",
     .format = "$flags attr-dict", .verify = verify_in_module},
    {0},
};
