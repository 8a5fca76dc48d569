// The target-independent intrinsics, apart from those on vectors. One without a format is written
// in the generic form.
#include "intrinsics.h"

static bool verify_sincos(tn_op *op) {
  tn_type type = tn_op_result_type(op, 0), operand = tn_op_operand_type(op, 0);
  return (type_is(type, LLVM_STRUCT) && member_count(type) == 2 &&
          member_type(type, 0) == operand && member_type(type, 1) == operand) ||
         tn_op_error(op,
                     "expected result type to be a struct of two elements of the operand's type");
}

static bool verify_same_elements(tn_op *op) {
  return tn_type_element(tn_op_operand_type(op, 0)) == tn_type_element(tn_op_operand_type(op, 1)) ||
         tn_op_error(op, "requires the same element type for all operands");
}

static tn_effects volatile_effects(const tn_op *op) {
  return case_of(tn_op_attr(op, "isVolatile")) ? TN_READS | TN_WRITES : 0;
}

// A constrained operation may read the rounding mode, and set the exception flags.
static tn_effects environment_effects(const tn_op *op) {
  enum { DYNAMIC_ROUNDING = 7, STRICT_EXCEPTIONS = 2 };
  return (case_of(tn_op_attr(op, "roundingmode")) == DYNAMIC_ROUNDING ? TN_READS : 0) |
         (case_of(tn_op_attr(op, "fpExceptionBehavior")) == STRICT_EXCEPTIONS ? TN_WRITES : 0);
}

#define UNIFORM(op_name, fields, list, class, flags)                                               \
  PURE(op_name, fields, "res: T", .attributes = (flags), .where = "T: " class,                     \
       .format = CALLED(list))
#define UNARY(op_name, class, flags) UNIFORM(op_name, "in: T", "$in", class, flags)
#define BINARY(op_name, class, flags) UNIFORM(op_name, "a: T, b: T", "$a `,` $b", class, flags)
#define TERNARY(op_name, class, flags)                                                             \
  UNIFORM(op_name, "a: T, b: T, c: T", "$a `,` $b `,` $c", class, flags)
#define FLOAT_UNARY(op_name) UNARY(op_name, "floats", FASTMATH)
#define FLOAT_BINARY(op_name) BINARY(op_name, "floats", FASTMATH)
#define INTEGER_BINARY(op_name) BINARY(op_name, "integers", NULL)
#define SCALING(op_name)                                                                           \
  PURE(op_name, "val: floats, power: signless", RESULT, .attributes = FASTMATH,                    \
       .format = CALLED("$val `,` $power"))
#define ROUNDING(op_name, class) PURE(op_name, "val: " class, RESULT, .format = CALLED("$val"))
#define COUNTING(op_name)                                                                          \
  PURE(op_name, "in: T", "res: T", .attributes = "is_zero_poison: bool", .where = "T: integers")
#define ORDERING(op_name)                                                                          \
  PURE(op_name, "a: T, b: T", "res: integers", .where = "T: integers",                             \
       .format = CALLED("$a `,` $b"))
#define CHECKED(op_name)                                                                           \
  PURE(op_name ".with.overflow", "a: integers, b: integers", RESULT, .verify = verify_same_elements)

#define CONSTRAINED(op_name, fields, list)                                                         \
  {                                                                                                \
    "intr.experimental.constrained." op_name, "arg_0: llvm_type", RESULT,                          \
        fields "fpExceptionBehavior: FloatExceptions",                                             \
        .traits = TN_NO_EFFECTS,                                                                   \
        .format =                                                                                  \
            "$arg_0 " list "$fpExceptionBehavior attr-dict `:` type($arg_0) `to` type($res)",      \
        .extra_effects = environment_effects                                                       \
  }
#define ROUNDED(op_name) CONSTRAINED(op_name, "roundingmode: Rounding, ", "$roundingmode ")

#define ACCESS(table) .interfaces = INTERFACES({TN_ACCESS_INTERFACE, &(table)})
#define BULK(op_name, fields, length, its_effects, table)                                          \
  {                                                                                                \
    "intr." op_name, "dst: pointer, " fields,                                                      \
        .attributes = length "isVolatile: bool, " ALIASING_ATTRS ", " SIGNATURE_ATTRS,             \
        .effects = "write(dst)" its_effects, .extra_effects = volatile_effects, ACCESS(table)      \
  }
#define ON_POINTER(op_name, field, ...)                                                            \
  {                                                                                                \
    "intr." op_name, field ": pointer", .format = "$" field " attr-dict `:` type($" field ")",     \
                                        __VA_ARGS__                                                \
  }
#define SAME_POINTER(op_name)                                                                      \
  {                                                                                                \
    "intr." op_name, "ptr: P", "res: P",                                                           \
        .where = "P: pointer", .format = "$ptr attr-dict `:` type($ptr)", ACCESS(forward_access)   \
  }
#define QUERY(op_name)                                                                             \
  { "intr." op_name, .results = RESULT, .format = "attr-dict `:` type($res)" }

// Debug info must stay, yet must not keep loads from being merged: it only "allocates".
#define DESCRIPTION(op_name, field, class, table)                                                  \
  {                                                                                                \
    "intr.dbg." op_name, field ": " class,                                                         \
        .attributes = "varInfo: #llvm.di_local_variable, "                                         \
                      "locationExpr: #llvm.di_expression = `#llvm.di_expression<>`",               \
        .format = "qualified($varInfo) (qualified($locationExpr)^)? `=` $" field                   \
                  " `:` type($" field ") attr-dict",                                               \
        .effects = "allocate", ACCESS(table)                                                       \
  }

const tn_op_def intrinsic_ops[] = {
    BULK("memcpy", "src: pointer, len: signless", "", ", read(src)", copy_access),
    BULK("memmove", "src: pointer, len: signless", "", ", read(src)", copy_access),
    BULK("memcpy.inline", "src: pointer", "len: integer, ", ", read(src)", copy_access),
    BULK("memset", "val: i8, len: signless", "", "", fill_access),
    BULK("memset.inline", "val: i8", "len: integer, ", "", fill_access),
    ON_POINTER("lifetime.start", "ptr", ACCESS(marker_access)),
    ON_POINTER("lifetime.end", "ptr", ACCESS(marker_access)),
    {"intr.invariant.start", "ptr: pointer", "res: `!llvm.ptr`", "size: i64",
     .format = "$size `,` $ptr attr-dict `:` type($ptr)", ACCESS(forward_access)},
    {"intr.invariant.end", "start: `!llvm.ptr`, ptr: pointer", .attributes = "size: i64",
     .format = "$start `,` $size `,` $ptr attr-dict `:` type($ptr)", ACCESS(marker_access)},
    SAME_POINTER("launder.invariant.group"),
    SAME_POINTER("strip.invariant.group"),
    {"intr.prefetch", "addr: pointer", .attributes = "rw: i32, hint: i32, cache: i32"},
    {"intr.experimental.noalias.scope.decl", .attributes = "scope: #llvm.alias_scope",
     .format = "$scope attr-dict"},
    PURE("ptrmask", "ptr: P, mask: integer | integer_vector", "res: P", .where = "P: pointers",
         .format = "$ptr `,` $mask" FUNCTIONAL_TYPE),
    PURE("threadlocal.address", "global: pointer", RESULT, ),
    QUERY("stacksave"),
    ON_POINTER("stackrestore", "ptr", ),
    ON_POINTER("vastart", "arg_list", ),
    ON_POINTER("vaend", "arg_list", ),
    {"intr.vacopy", "dest_list: pointer, src_list: pointer",
     .format = "$src_list `to` $dest_list attr-dict `:` type($dest_list) `,` type($src_list)"},

    DESCRIPTION("declare", "addr", "pointer", declare_access),
    DESCRIPTION("value", "value", "llvm_type", mention_access),
    {"intr.dbg.label", .attributes = "label: #llvm.di_label", .format = "$label attr-dict",
     .effects = "allocate"},

    FLOAT_UNARY("fabs"),
    FLOAT_UNARY("ceil"),
    FLOAT_UNARY("floor"),
    FLOAT_UNARY("trunc"),
    FLOAT_UNARY("round"),
    FLOAT_UNARY("roundeven"),
    FLOAT_UNARY("rint"),
    FLOAT_UNARY("nearbyint"),
    FLOAT_UNARY("sqrt"),
    FLOAT_UNARY("exp"),
    FLOAT_UNARY("exp2"),
    FLOAT_UNARY("exp10"),
    FLOAT_UNARY("log"),
    FLOAT_UNARY("log2"),
    FLOAT_UNARY("log10"),
    FLOAT_UNARY("sin"),
    FLOAT_UNARY("cos"),
    FLOAT_UNARY("tan"),
    FLOAT_UNARY("asin"),
    FLOAT_UNARY("acos"),
    FLOAT_UNARY("atan"),
    FLOAT_UNARY("sinh"),
    FLOAT_UNARY("cosh"),
    FLOAT_UNARY("tanh"),
    FLOAT_BINARY("atan2"),
    FLOAT_BINARY("copysign"),
    FLOAT_BINARY("pow"),
    FLOAT_BINARY("maxnum"),
    FLOAT_BINARY("minnum"),
    FLOAT_BINARY("maximum"),
    FLOAT_BINARY("minimum"),
    TERNARY("fma", "floats", FASTMATH),
    TERNARY("fmuladd", "floats", FASTMATH),
    SCALING("powi"),
    SCALING("ldexp"),
    PURE("frexp", "val: floats", RESULT, .attributes = FASTMATH, .format = CALLED("$val")),
    PURE("sincos", "val: floats", RESULT, .attributes = FASTMATH, .format = CALLED("$val"),
         .verify = verify_sincos),
    PURE("is.fpclass", "in: floats", RESULT, .attributes = "bit: i32"),
    ROUNDING("lround", "floats"),
    ROUNDING("llround", "llvm_float"),
    ROUNDING("lrint", "floats"),
    ROUNDING("llrint", "floats"),
    ROUNDED("uitofp"),
    ROUNDED("sitofp"),
    ROUNDED("fptrunc"),
    CONSTRAINED("fpext", "", ""),

    PURE("abs", "in: integers", RESULT, .attributes = "is_int_min_poison: bool"),
    UNARY("bitreverse", "integers", NULL),
    UNARY("bswap", "integers", NULL),
    UNARY("ctpop", "integers", NULL),
    COUNTING("ctlz"),
    COUNTING("cttz"),
    TERNARY("fshl", "integers", NULL),
    TERNARY("fshr", "integers", NULL),
    ORDERING("scmp"),
    ORDERING("ucmp"),
    INTEGER_BINARY("smax"),
    INTEGER_BINARY("smin"),
    INTEGER_BINARY("umax"),
    INTEGER_BINARY("umin"),
    INTEGER_BINARY("sadd.sat"),
    INTEGER_BINARY("ssub.sat"),
    INTEGER_BINARY("sshl.sat"),
    INTEGER_BINARY("uadd.sat"),
    INTEGER_BINARY("usub.sat"),
    INTEGER_BINARY("ushl.sat"),
    CHECKED("sadd"),
    CHECKED("ssub"),
    CHECKED("smul"),
    CHECKED("uadd"),
    CHECKED("usub"),
    CHECKED("umul"),

    {"intr.assume", "cond: i1, " BUNDLE_OPERANDS, .attributes = BUNDLE_ATTRS,
     .format = "$cond " BUNDLE_FORMAT "`:` type($cond) attr-dict", .verify = verify_bundles},
    PURE("ssa.copy", "operand: T", "res: T", .where = "T: llvm_type",
         .format = "$operand attr-dict `:` type($operand)"),
    PURE("is.constant", "val: llvm_type", "res: i1", ),
    PURE("expect", "val: T, expected: T", "res: T", .where = "T: signless",
         .format = "$val `,` $expected attr-dict `:` type($val)"),
    PURE("expect.with.probability", "val: T, expected: T", "res: T", .attributes = "prob: f64",
         .where = "T: signless", .format = "$val `,` $expected `,` $prob attr-dict `:` type($val)"),
    {"intr.var.annotation", "val: pointer, annotation: P, fileName: P, line: i32, attr: P",
     .where = "P: pointer"},
    {"intr.ptr.annotation", "ptr: T, annotation: P, fileName: P, line: i32, attr: P", "res: T",
     .where = "T: pointer, P: pointer"},
    {"intr.annotation", "integer: T, annotation: P, fileName: P, line: i32", "res: T",
     .where = "T: signless, P: pointer"},
    {"intr.trap", .format = "attr-dict"},
    {"intr.debugtrap", .format = "attr-dict"},
    {"intr.ubsantrap", .attributes = "failureKind: i8",
     .format = "custom<Property>($failureKind) attr-dict"},
    {"intr.eh.typeid.for", "type_info: pointer", RESULT, .format = "$type_info" FUNCTIONAL_TYPE},

    {"intr.coro.id", "align: i32, promise: pointer, coroaddr: pointer, fnaddrs: pointer", RESULT,
     .format = "$align `,` $promise `,` $coroaddr `,` $fnaddrs" FUNCTIONAL_TYPE},
    {"intr.coro.begin", "token: `!llvm.token`, mem: pointer", RESULT,
     .format = "$token `,` $mem" FUNCTIONAL_TYPE},
    QUERY("coro.size"),
    QUERY("coro.align"),
    {"intr.coro.save", "handle: pointer", RESULT, .format = "$handle" FUNCTIONAL_TYPE},
    {"intr.coro.suspend", "save: `!llvm.token`, final: i1", RESULT,
     .format = "$save `,` $final attr-dict `:` type($res)"},
    {"intr.coro.end", "handle: pointer, unwind: i1, retvals: `!llvm.token`", RESULT,
     .format = "$handle `,` $unwind `,` $retvals" FUNCTIONAL_TYPE},
    {"intr.coro.free", "id: `!llvm.token`, handle: pointer", RESULT,
     .format = "$id `,` $handle" FUNCTIONAL_TYPE},
    ON_POINTER("coro.resume", "handle", ),
    {"intr.coro.promise", "handle: pointer, align: i32, from: i1", "res: pointer",
     .format = "$handle `,` $align `,` $from" FUNCTIONAL_TYPE},
    {0},
};
