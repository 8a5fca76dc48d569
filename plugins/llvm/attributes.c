// The dialect's attributes: debug info, aliasing and loop metadata, and what functions, calls and
// modules carry.
#include "llvm.h"

// ---- DWARF expressions

enum { DW_OP_LLVM_CONVERT = 0x1001 };

// The second argument of a conversion is written as an encoding.
static bool takes_encoding(int64_t opcode, size_t argument) {
  return opcode == DW_OP_LLVM_CONVERT && argument == 1;
}

static bool parse_operation_argument(tn_parser *parser, bool may_be_encoding, int64_t *argument) {
  if (may_be_encoding && tn_peek_keyword(parser).size)
    return tn_parse_enum(parser, "DwarfEncoding", argument);
  tn_attr number = tn_parse_attr(parser, tn_integer_type(tn_parser_context(parser), 64));
  if (!tn_attr_is(number, TN_ATTR_INTEGER))
    return number && tn_parser_error(parser, "expected an integer operand");
  *argument = tn_integer_attr_value(number);
  return true;
}

// Reads `DW_OP_name` or `DW_OP_name(1, 2)` into the two parameters of a di_expression_elem.
static bool parse_operation(tn_parser *parser, tn_attr *parameters) {
  tn_context *context = tn_parser_context(parser);
  TN_VECTOR(int64_t) arguments = {0};
  int64_t opcode = 0;
  bool is_read = tn_parse_enum(parser, "DwarfOperation", &opcode);
  if (is_read && tn_accept(parser, "(")) {
    do {
      TN_PUSH(arguments, 0);
      is_read = parse_operation_argument(parser, takes_encoding(opcode, arguments.count - 1),
                                         &TN_LAST(arguments));
    } while (is_read && tn_accept(parser, ","));
    is_read = is_read && tn_expect(parser, ")");
  }
  parameters[0] = integer_attr(context, 32, opcode);
  parameters[1] = dense_array(context, 64, TN_AS(tn_integers, arguments));
  TN_RELEASE(arguments);
  return is_read;
}

static bool is_encoding(int64_t value) {
  return (value >= 0x1 && value <= 0x12) || (value >= 0x81 && value <= 0x86);
}

static void print_operation(tn_printer *printer, const tn_attr *parameters) {
  int64_t opcode = case_of(parameters[0]);
  tn_integers arguments = tn_dense_array_attr_items(parameters[1]);
  tn_print_enum(printer, "DwarfOperation", opcode);
  for (size_t i = 0; i < arguments.count; i++) {
    tn_print(printer, i ? ", " : "(");
    if (takes_encoding(opcode, i) && is_encoding(arguments.items[i])) {
      tn_print_enum(printer, "DwarfEncoding", arguments.items[i]);
    } else {
      char digits[24];
      (void)snprintf(digits, sizeof digits, "%llu", (unsigned long long)arguments.items[i]);
      tn_print(printer, digits);
    }
  }
  tn_print(printer, arguments.count ? ")" : "");
}

static bool parse_lone_operation(tn_parser *parser) {
  tn_attr parameters[2];
  if (!parse_operation(parser, parameters))
    return false;
  tn_parser_set_attr(parser, "opcode", parameters[0]);
  tn_parser_set_attr(parser, "arguments", parameters[1]);
  return true;
}

static void print_lone_operation(tn_printer *printer, const tn_attr *parameters) {
  tn_print(printer, " ");
  print_operation(printer, parameters);
}

static tn_attr parse_expression_item(tn_parser *parser) {
  if (tn_peek(parser, "#"))
    return tn_parse_attr(parser, NULL);
  tn_attr parameters[2];
  if (!parse_operation(parser, parameters))
    return NULL;
  return tn_dialect_attr(tn_parser_context(parser), "llvm.di_expression_elem",
                         (tn_attrs){parameters, TN_COUNT(parameters)});
}

static bool parse_expression(tn_parser *parser) {
  if (!tn_expect(parser, "<"))
    return false;
  if (!tn_accept(parser, "["))
    return tn_expect(parser, ">");
  TN_VECTOR(tn_attr) items = {0};
  do
    TN_PUSH(items, parse_expression_item(parser));
  while (TN_LAST(items) && tn_accept(parser, ","));
  bool is_read = TN_LAST(items);
  if (is_read)
    tn_parser_set_attr(parser, "operations",
                       tn_array_attr(tn_parser_context(parser), TN_AS(tn_attrs, items)));
  TN_RELEASE(items);
  return is_read && tn_expect(parser, "]") && tn_expect(parser, ">");
}

static void print_expression(tn_printer *printer, const tn_attr *parameters) {
  tn_attrs items = tn_array_attr_items(parameters[0]);
  tn_print(printer, "<");
  for (size_t i = 0; i < items.count; i++) {
    tn_print(printer, i ? ", " : "[");
    print_operation(printer, tn_attr_parameters(items.items[i]).items);
  }
  tn_print(printer, items.count ? "]>" : ">");
}

// ---- Other irregular syntax

// `<id = "int", members = {<#root, 0>}>`, with the two in either order.
static bool parse_type_descriptor(tn_parser *parser) {
  bool has_members = false;
  for (int i = 0; i < 2; i++) {
    if (!tn_expect(parser, i ? "," : "<"))
      return false;
    bool is_members = i ? !has_members : tn_peek(parser, "members");
    has_members |= is_members;
    if (!tn_expect(parser, is_members ? "members" : "id") || !tn_expect(parser, "="))
      return false;
    bool is_read =
        is_members ? tn_expect(parser, "{") &&
                         (!tn_peek(parser, "}") || tn_parser_error(parser, "expected a member")) &&
                         tn_parse_field(parser, "members") && tn_expect(parser, "}")
                   : tn_parse_field(parser, "id");
    if (!is_read)
      return false;
  }
  return tn_expect(parser, ">");
}

static void print_type_descriptor(tn_printer *printer, const tn_attr *parameters) {
  tn_print(printer, "<id = ");
  tn_print_attr(printer, parameters[0]);
  tn_print(printer, ", members = {");
  tn_print_field(printer, "members");
  tn_print(printer, "}>");
}

static bool parse_range(tn_parser *parser) {
  tn_type type = tn_expect(parser, "<") ? tn_parse_type(parser) : NULL;
  if (!type || !is_integer(type))
    return type && tn_parser_error(parser, "a range needs an integer type");
  type = tn_integer_type(tn_parser_context(parser), tn_type_width(type));
  for (int i = 0; i < 2; i++) {
    tn_attr bound = tn_expect(parser, ",") ? tn_parse_attr(parser, type) : NULL;
    if (!bound)
      return false;
    tn_parser_set_attr(parser, i ? "upper" : "lower", bound);
  }
  return tn_expect(parser, ">");
}

static void print_range(tn_printer *printer, const tn_attr *parameters) {
  tn_print(printer, "<");
  tn_print_type(printer, tn_attr_type(parameters[0]));
  for (int i = 0; i < 2; i++) {
    tn_print(printer, ", ");
    print_signed(printer, parameters[i]);
  }
  tn_print(printer, ">");
}

// ---- Verifying

static const char *verify_range(tn_context *context, const tn_attr *parameters) {
  (void)context;
  return tn_attr_type(parameters[0]) == tn_attr_type(parameters[1])
             ? NULL
             : "expected lower and upper to have matching bitwidths";
}

static const char *verify_features(tn_context *context, const tn_attr *parameters) {
  (void)context;
  tn_attrs features = tn_array_attr_items(parameters[0]);
  TN_FOR_EACH (feature, features) {
    tn_string text = tn_string_attr_value(*feature);
    if (!starts_with(text, "+") && !starts_with(text, "-"))
      return "target features must start with '+' or '-'";
    if (memchr(text.data, ',', text.size))
      return "target features can not contain ','";
  }
  return NULL;
}

static const char *verify_summary(tn_context *context, const tn_attr *parameters) {
  (void)context;
  enum { DETAILS = 9 };
  return items_of(parameters[DETAILS]).count ? NULL : "needs a 'detailed_summary'";
}

static const char *verify_module_flag(tn_context *context, const tn_attr *parameters) {
  (void)context;
  tn_string key = tn_string_attr_value(parameters[1]);
  tn_attr value = parameters[2];
  if (tn_string_is(key, "ProfileSummary"))
    return tn_attr_is_named(value, "llvm.profile_summary")
               ? NULL
               : "'ProfileSummary' key expects a '#llvm.profile_summary' attribute";
  if (!tn_string_is(key, "CG Profile"))
    return tn_attr_is(value, TN_ATTR_INTEGER) || tn_attr_is(value, TN_ATTR_STRING)
               ? NULL
               : "only integer and string values are supported for this key";
  bool is_valid = tn_attr_is(value, TN_ATTR_ARRAY);
  for (size_t i = 0; is_valid && i < items_of(value).count; i++)
    is_valid = tn_attr_is_named(items_of(value).items[i], "llvm.cgprofile_entry");
  return is_valid ? NULL : "'CG Profile' key expects an array of '#llvm.cgprofile_entry'";
}

// ---- The table

#define KEYED "`<` struct(params) `>`"
#define PLAIN "`<` params `>`"
// An attribute that is written at the top of the file, under its own name.
#define ALIASED(attr_name, fields)                                                                 \
  { attr_name, fields, KEYED, .alias = attr_name }
#define FOLLOWUP(name) "followup" name ": #llvm.loop_annotation?"
#define PLACE "file: #llvm.di_file?, line: ui32 = 0"
#define TAG "tag: DwarfTag = DW_TAG_null"
#define RECURSION "recId: distinct?, isRecSelf: bool = false"

// Debug types come first, of which the last are scopes; then the other scopes, then the other
// nodes.
enum {
  FIRST_SCOPE = 4,
  DEBUG_TYPES = 6,
  DEBUG_SCOPES = DEBUG_TYPES + 8,
  DEBUG_NODES = DEBUG_SCOPES + 7
};

const tn_data_def attribute_table[] = {
    {"di_null_type", .alias = "di_null_type"},
    ALIASED("di_basic_type", TAG ", name: string, sizeInBits: ui64 = 0, encoding: DwarfEncoding?"),
    ALIASED("di_subroutine_type", "callingConvention: DwarfConvention?, types: list<di_type>"),
    ALIASED("di_string_type",
            TAG ", name: string, sizeInBits: ui64 = 0, alignInBits: ui32 = 0, "
                "stringLength: any & (#llvm.di_local_variable | #llvm.di_global_variable)?, "
                "stringLengthExp: #llvm.di_expression?, stringLocationExp: #llvm.di_expression?, "
                "encoding: DwarfEncoding?"),
    [FIRST_SCOPE] =
        ALIASED("di_composite_type", RECURSION
                ", " TAG ", name: string?, " PLACE ", scope: di_scope?, baseType: di_type?, "
                "flags: DebugFlags = Zero, sizeInBits: ui64 = 0, alignInBits: ui64 = 0, "
                "dataLocation: #llvm.di_expression?, rank: #llvm.di_expression?, "
                "allocated: #llvm.di_expression?, associated: #llvm.di_expression?, "
                "elements: list<di_node>"),
    ALIASED("di_derived_type",
            TAG ", name: string?, baseType: di_type?, sizeInBits: ui64 = 0, alignInBits: ui32 = 0, "
                "offsetInBits: ui64 = 0, dwarfAddressSpace: ui32?, extraData: di_node?"),

    [DEBUG_TYPES] = {"di_file", "name: string, directory: string", "`<` $name `in` $directory `>`",
                     .alias = "di_file"},
    ALIASED("di_compile_unit",
            "id: distinct, sourceLanguage: DwarfLanguage, file: #llvm.di_file, producer: string?, "
            "isOptimized: bool, emissionKind: EmissionKind, "
            "nameTableKind: NameTableKind = Default, splitDebugFilename: string?"),
    ALIASED("di_subprogram",
            RECURSION ", id: distinct?, compileUnit: #llvm.di_compile_unit?, scope: di_scope?, "
                      "name: string?, linkageName: string?, " PLACE ", scopeLine: ui32 = 0, "
                      "subprogramFlags: SubprogramFlags?, type: #llvm.di_subroutine_type?, "
                      "retainedNodes: list<di_node>, annotations: list<di_node>"),
    ALIASED("di_lexical_block", "scope: di_scope, " PLACE ", column: ui32 = 0"),
    ALIASED("di_lexical_block_file", "scope: di_scope, file: #llvm.di_file?, discriminator: ui32"),
    ALIASED("di_module",
            "file: #llvm.di_file?, scope: di_scope?, name: string?, configMacros: string?, "
            "includePath: string?, apinotes: string?, line: ui32 = 0, isDecl: bool = false"),
    ALIASED("di_namespace", "name: string?, scope: di_scope?, exportSymbols: bool"),
    ALIASED("di_common_block",
            "scope: di_scope, decl: #llvm.di_global_variable?, name: string, " PLACE),

    [DEBUG_SCOPES] = ALIASED("di_local_variable",
                             "scope: di_scope, name: string?, " PLACE ", arg: ui32 = 0, "
                             "alignInBits: ui32 = 0, type: di_type?, flags: DebugFlags = Zero"),
    ALIASED("di_global_variable",
            "scope: di_scope?, name: string?, linkageName: string?, file: #llvm.di_file, "
            "line: ui32, type: di_type, isLocalToUnit: bool = false, isDefined: bool = false, "
            "alignInBits: ui32 = 0"),
    ALIASED("di_label", "scope: di_scope, name: string?, " PLACE),
    ALIASED("di_imported_entity", TAG ", scope: di_scope, entity: di_node, " PLACE
                                      ", name: string?, elements: list<di_node>"),
    {"di_annotation", "name: string, value: string", .format = KEYED},
    {"di_subrange", "count: any?, lowerBound: any?, upperBound: any?, stride: any?",
     .format = KEYED},
    {"di_generic_subrange", "count: any?, lowerBound: any, upperBound: any?, stride: any",
     .format = KEYED},

    [DEBUG_NODES] = ALIASED("di_global_variable_expression",
                            "var: #llvm.di_global_variable, expr: #llvm.di_expression?"),
    {"di_expression", "operations: list<#llvm.di_expression_elem>", .parse = parse_expression,
     .print = print_expression},
    {"di_expression_elem", "opcode: DwarfOperation, arguments: dense_array<i64>",
     .parse = parse_lone_operation, .print = print_lone_operation},

    ALIASED("access_group", "id: distinct"),
    ALIASED("alias_scope_domain", "id: any, description: string?"),
    ALIASED(
        "alias_scope",
        "id: any & (string | distinct), domain: #llvm.alias_scope_domain, description: string?"),
    {"tbaa_root", "id: string?", "(`<` struct(params)^ `>`)?", .alias = "tbaa_root"},
    {"tbaa_member", "typeDesc: any & (#llvm.tbaa_root | #llvm.tbaa_type_desc), offset: i64",
     .format = PLAIN},
    {"tbaa_type_desc", "id: string, members: list<#llvm.tbaa_member>", .alias = "tbaa_type_desc",
     .parse = parse_type_descriptor, .print = print_type_descriptor},
    ALIASED("tbaa_tag", "base_type: #llvm.tbaa_type_desc, access_type: #llvm.tbaa_type_desc, "
                        "offset: i64, constant: bool = false"),
    {"mmra_tag", "prefix: string, suffix: string", "`<` $prefix `` `:` `` $suffix `>`",
     .alias = "mmra_tag"},

    ALIASED("loop_annotation",
            "disableNonforced: bool?, vectorize: #llvm.loop_vectorize?, "
            "interleave: #llvm.loop_interleave?, unroll: #llvm.loop_unroll?, "
            "unrollAndJam: #llvm.loop_unroll_and_jam?, licm: #llvm.loop_licm?, "
            "distribute: #llvm.loop_distribute?, pipeline: #llvm.loop_pipeline?, "
            "peeled: #llvm.loop_peeled?, unswitch: #llvm.loop_unswitch?, mustProgress: bool?, "
            "isVectorized: bool?, startLoc: fused_location?, endLoc: fused_location?, "
            "parallelAccesses: list<#llvm.access_group>"),
    // clang-format off
    ALIASED("loop_vectorize",
            "disable: bool?, predicateEnable: bool?, scalableEnable: bool?, width: integer?, "
            FOLLOWUP("Vectorized") ", " FOLLOWUP("Epilogue") ", " FOLLOWUP("All")),
    ALIASED("loop_unroll",
            "disable: bool?, count: integer?, runtimeDisable: bool?, full: bool?, "
            FOLLOWUP("Unrolled") ", " FOLLOWUP("Remainder") ", " FOLLOWUP("All")),
    ALIASED("loop_unroll_and_jam",
            "disable: bool?, count: integer?, " FOLLOWUP("Outer") ", " FOLLOWUP("Inner") ", "
            FOLLOWUP("RemainderOuter") ", " FOLLOWUP("RemainderInner") ", " FOLLOWUP("All")),
    ALIASED("loop_distribute",
            "disable: bool?, " FOLLOWUP("Coincident") ", " FOLLOWUP("Sequential") ", "
            FOLLOWUP("Fallback") ", " FOLLOWUP("All")),
    // clang-format on
    ALIASED("loop_interleave", "count: integer"),
    ALIASED("loop_licm", "disable: bool?, versioningDisable: bool?"),
    ALIASED("loop_pipeline", "disable: bool?, initiationinterval: integer?"),
    ALIASED("loop_peeled", "count: integer?"),
    ALIASED("loop_unswitch", "partialDisable: bool?"),

    {"cconv", "CallingConv: CallingConvention", .format = PLAIN},
    {"comdat", "comdat: Comdat", .format = "$comdat"},
    {"fastmath", "value: Fastmath", .format = PLAIN},
    {"framePointerKind", "framePointerKind: FramePointer", .format = PLAIN},
    {"linkage", "linkage: Linkage", .format = PLAIN},
    {"overflow", "value: Overflow", .format = PLAIN},
    {"tailcallkind", "tailCallKind: TailCall", .format = PLAIN},
    {"uwtableKind", "uwtableKind: UnwindTable", .format = PLAIN},

    {.name = "undef"},
    {.name = "poison"},
    {.name = "zero"},
    {"blocktag", "id: ui32", .format = KEYED},
    {"blockaddress", "function: symbol, tag: #llvm.blocktag", .format = KEYED},
    {"dso_local_equivalent", "sym: symbol", .format = "$sym"},

    {"address_space", "addressSpace: ui32", .format = PLAIN},
    {"constant_range", "lower: integer, upper: integer", .verify = verify_range,
     .parse = parse_range, .print = print_range},
    {"dereferenceable", "bytes: ui64, mayBeNull: bool = false", .format = KEYED},
    {"memory_effects",
     "other: ModRef, argMem: ModRef, inaccessibleMem: ModRef, errnoMem: ModRef, "
     "targetMem0: ModRef, targetMem1: ModRef",
     .format = KEYED},
    {"mlir.workgroup_attribution", "num_elements: integer, element_type: type", .format = PLAIN},
    {"target", "triple: string, chip: string, features: #llvm.target_features?", .format = KEYED},
    {"target_features", "features: list<string>", "`<` `[` $features `]` `>`",
     .verify = verify_features},
    {"vec_type_hint", "hint: type, is_signed: bool = false", .format = KEYED},
    {"vscale_range", "minRange: integer, maxRange: integer", .format = KEYED},

    {"mlir.module_flag", "behavior: FlagBehavior, key: string, value: any", PLAIN,
     .verify = verify_module_flag},
    {"cgprofile_entry", "from: symbol?, to: symbol?, count: ui64", .format = KEYED},
    {"profile_summary",
     "format: ProfileFormat, total_count: ui64, max_count: ui64, max_internal_count: ui64, "
     "max_function_count: ui64, num_counts: ui64, num_functions: ui64, is_partial_profile: ui64?, "
     "partial_profile_ratio: float?, detailed_summary: list<#llvm.profile_summary_detailed>",
     .format = KEYED, .verify = verify_summary},
    {"profile_summary_detailed", "cut_off: ui32, min_count: ui64, num_counts: ui32",
     .format = KEYED},
    {"dependent_libraries", "libs: list<string>", .format = "`<` $libs `>`"},
    {0},
};

static bool is_among_first(tn_attr attr, size_t count) {
  return (uintptr_t)tn_attr_definition(attr) - (uintptr_t)attribute_table <
         count * sizeof(tn_data_def);
}

bool is_debug_type(tn_attr attr) { return is_among_first(attr, DEBUG_TYPES); }
bool is_debug_scope(tn_attr attr) {
  return is_among_first(attr, DEBUG_SCOPES) && !is_among_first(attr, FIRST_SCOPE);
}
bool is_debug_node(tn_attr attr) { return is_among_first(attr, DEBUG_NODES); }
