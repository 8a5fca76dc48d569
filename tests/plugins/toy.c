// A whole dialect from its table alone: a type, an attribute, an enum, and ops with custom syntax.
#include <tenon/tenon.h>

static const tn_data_def types[] = {
    {"grid", "rows: i64, columns: i64, element: type<float>",
     .format = "`<` $rows `by` $columns `of` $element `>`"},
    {0},
};

static const tn_data_def attributes[] = {
    {"edge", "mode: Mode, width: i32 = 1, tag: string?", .format = "`<` struct(params) `>`"},
    {0},
};

static tn_type cell_of(tn_type grid) {
  tn_attr element = tn_type_parameter(grid, "element");
  return element ? tn_type_attr_value(element) : NULL;
}

static const tn_op_def ops[] = {
    {.name = "fill",
     .operands = "value: cell(G)",
     .results = "grid: G",
     .where = "G: !toy.grid",
     .format = "$value attr-dict `:` type($grid)",
     .traits = TN_PURE},
    {.name = "add",
     .operands = "lhs: G, rhs: G",
     .results = "sum: G",
     .where = "G: !toy.grid",
     .attributes = "edge: #toy.edge?, exact: unit",
     .format =
         "$lhs `,` $rhs oilist(`edge` $edge | `exact` $exact) attr-dict `:` qualified(type($sum))",
     .traits = TN_PURE | TN_COMMUTATIVE},
    {.name = "map",
     .operands = "input: G, extras: any..., mask: i1?",
     .results = "output: G",
     .where = "G: !toy.grid",
     .regions = "body: block ends toy.yield",
     .format =
         "$input (`with` $extras^ `:` type($extras))? (`if` $mask^)? `in` type($input) $body attr-dict",
     .traits = TN_RECURSIVE_EFFECTS | TN_SPECULATABLE,
     .default_dialect = "toy"},
    {.name = "yield",
     .operands = "value: float?",
     .format = "attr-dict ($value^ `:` type($value))?",
     .traits = TN_PURE | TN_TERMINATOR,
     .parents = "toy.map"},
    {.name = "show",
     .operands = "grid: !toy.grid",
     .format = "$grid attr-dict `:` type($grid)",
     .effects = "write"},
    {0},
};

static const tn_dialect_def toy = {
    TN_DIALECT_SIZES,
    .name = "toy",
    .summary = "Grids of numbers",
    .ops = (const tn_op_def *const[]){ops, NULL},
    .types = types,
    .attributes = attributes,
    .enums = (const tn_enum_def[]){{"Mode", "clamp wrap mirror", .width = 32}, {0}},
    .constraints = (const tn_constraint_def[]){{"cell", .derive = cell_of}, {0}},
};

TN_PLUGIN("toy", "1.0", "dialect:toy") { return tn_register_dialect(plugin, &toy); }
