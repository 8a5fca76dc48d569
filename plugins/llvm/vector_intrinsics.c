// The target-independent intrinsics on vectors and matrices.
#include "intrinsics.h"

static bool verify_gather(tn_op *op) {
  tn_type pointers = tn_value_type(tn_op_value(op, "ptrs"));
  tn_type values = tn_op_results(op).count ? tn_op_result_type(op, 0) : tn_op_operand_type(op, 0);
  return pointers == tn_type_with_element(values, tn_type_element(pointers)) ||
         tn_op_error(op, "expected one pointer for each element of '%s'", tn_type_text(values));
}

static bool verify_part(const tn_op *op, tn_type whole, tn_type part) {
  enum { MOST_BITS = 1 << 17 };
  tn_types both = TN_TYPES(whole, part);
  TN_FOR_EACH (type, both) {
    uint32_t width = tn_type_width(tn_type_element(*type));
    if (width && member_count(*type) > MOST_BITS / width)
      return tn_op_error(op, "needs vectors that are not bigger than 2^17 bits");
  }
  return !is_scalable(part) || is_scalable(whole) ||
         tn_op_error(op, "cannot have a scalable vector as a part of a fixed-length one");
}

static bool verify_insert(tn_op *op) {
  return verify_part(op, tn_op_result_type(op, 0), tn_op_operand_type(op, 1));
}
static bool verify_extract(tn_op *op) {
  return verify_part(op, tn_op_operand_type(op, 0), tn_op_result_type(op, 0));
}

static bool verify_interleave(tn_op *op) {
  tn_type half = tn_op_operand_type(op, 0), whole = tn_op_result_type(op, 0);
  return (member_count(whole) == 2 * member_count(half) &&
          is_scalable(whole) == is_scalable(half) &&
          tn_type_element(whole) == tn_type_element(half)) ||
         tn_op_error(op, "needs a result with twice as many elements as 'vec1'");
}

static bool verify_reduction(tn_op *op) {
  tn_type vector = tn_op_operand_type(op, tn_op_operands(op).count - 1);
  return tn_type_element(tn_op_result_type(op, 0)) == tn_type_element(vector) ||
         tn_op_error(op, "requires the same element type for all operands and results");
}

#define REDUCTION(op_name, fields, ...)                                                            \
  PURE("vector.reduce." op_name, fields, RESULT, .verify = verify_reduction, __VA_ARGS__)
#define REDUCE_INTEGERS(op_name) REDUCTION(op_name, "in: integer_vector", )
#define REDUCE_FLOATS(op_name)                                                                     \
  REDUCTION(op_name, "in: float_vector", .attributes = FASTMATH, .format = CALLED("$in"))
#define ACCUMULATE(op_name)                                                                        \
  REDUCTION(op_name, "start_value: element(V), input: V", .attributes = FASTMATH,                  \
            .where = "V: float_vector")

#define SHAPE "rows: i32, columns: i32"
#define STRIDE "$data `,` `<` `stride` `=` $stride `>` attr-dict `:` "

// Vector-predicated operations end in a mask and a length.
#define PREDICATE "mask: mask, evl: i32"
#define PREDICATED(op_name, fields) PURE("vp." op_name, fields ", " PREDICATE, RESULT, )
#define ON_INTEGERS(op_name) PREDICATED(op_name, "lhs: integer_vector, rhs: integer_vector")
#define ON_FLOATS(op_name) PREDICATED(op_name, "lhs: float_vector, rhs: float_vector")
#define DIVISION(op_name)                                                                          \
  {                                                                                                \
    "intr.vp." op_name, "lhs: integer_vector, rhs: integer_vector, " PREDICATE, RESULT,            \
        .traits = TN_NO_EFFECTS                                                                    \
  }
#define FUSED(op_name)                                                                             \
  PREDICATED(op_name, "op1: float_vector, op2: float_vector, op3: float_vector")
#define OVER_INTEGERS(op_name)                                                                     \
  PREDICATED("reduce." op_name, "start_value: signless, val: integer_vector")
#define OVER_FLOATS(op_name)                                                                       \
  PREDICATED("reduce." op_name, "start_value: llvm_float, val: float_vector")
#define CHOICE(op_name)                                                                            \
  PURE("vp." op_name, "cond: mask, true_val: llvm_vector, false_val: llvm_vector, evl: i32",       \
       RESULT, )

const tn_op_def vector_intrinsic_ops[] = {
    REDUCE_INTEGERS("add"),
    REDUCE_INTEGERS("mul"),
    REDUCE_INTEGERS("and"),
    REDUCE_INTEGERS("or"),
    REDUCE_INTEGERS("xor"),
    REDUCE_INTEGERS("smax"),
    REDUCE_INTEGERS("smin"),
    REDUCE_INTEGERS("umax"),
    REDUCE_INTEGERS("umin"),
    REDUCE_FLOATS("fmax"),
    REDUCE_FLOATS("fmin"),
    REDUCE_FLOATS("fmaximum"),
    REDUCE_FLOATS("fminimum"),
    ACCUMULATE("fadd"),
    ACCUMULATE("fmul"),

    {"intr.vscale", .results = RESULT},
    PURE("stepvector", NULL, "res: integer_vector", .format = "attr-dict `:` type($res)"),
    PURE("vector.insert", "dstvec: V, srcvec: llvm_vector", "res: V", .attributes = "pos: i64",
         .where = "V: llvm_vector",
         .format = "$srcvec `,` $dstvec `[` $pos `]` attr-dict `:` type($srcvec) `into` type($res)",
         .verify = verify_insert),
    PURE("vector.extract", "srcvec: llvm_vector", "res: llvm_vector", .attributes = "pos: i64",
         .format = "$srcvec `[` $pos `]` attr-dict `:` type($res) `from` type($srcvec)",
         .verify = verify_extract),
    PURE("vector.interleave2", "vec1: V, vec2: V", "res: llvm_vector", .where = "V: llvm_vector",
         .verify = verify_interleave),
    PURE("vector.deinterleave2", "vec: llvm_vector", RESULT, ),

    {"intr.matrix.column.major.load", "data: pointer, stride: signless", "res: llvm_vector",
     "isVolatile: bool, " SHAPE,
     .format = STRIDE "type($res) `from` type($data) `stride` type($stride)"},
    {"intr.matrix.column.major.store", "matrix: llvm_vector, data: pointer, stride: signless",
     .attributes = "isVolatile: bool, " SHAPE,
     .format = "$matrix `,` " STRIDE "type($matrix) `to` type($data) `stride` type($stride)"},
    {"intr.matrix.multiply", "lhs: llvm_vector, rhs: llvm_vector", "res: llvm_vector",
     "lhs_rows: i32, lhs_columns: i32, rhs_columns: i32",
     .format = "$lhs `,` $rhs attr-dict `:` `(` type($lhs) `,` type($rhs) `)` `->` type($res)"},
    {"intr.matrix.transpose", "matrix: llvm_vector", "res: llvm_vector", SHAPE,
     .format = "$matrix attr-dict `:` type($matrix) `into` type($res)"},

    PURE("get.active.lane.mask", "base: signless, n: signless", RESULT,
         .format = "$base `,` $n attr-dict `:` type($base) `,` type($n) `to` type($res)"),
    {"intr.masked.load", "data: pointer, mask: mask, pass_thru: llvm_vector?", "res: llvm_vector",
     "alignment: i32, nontemporal: unit",
     .format = "$data `,` $mask (`,` $pass_thru^)?" FUNCTIONAL_TYPE},
    {"intr.masked.store", "value: llvm_vector, data: pointer, mask: mask",
     .attributes = "alignment: i32",
     .format =
         "$value `,` $data `,` $mask attr-dict `:` type($value) `,` type($mask) `into` type($data)"},
    {"intr.masked.gather", "ptrs: pointer_vector, mask: mask, pass_thru: llvm_vector...",
     "res: llvm_vector", "alignment: i32",
     .format = "$ptrs `,` $mask (`,` $pass_thru^)?" FUNCTIONAL_TYPE, .verify = verify_gather},
    {"intr.masked.scatter", "value: llvm_vector, ptrs: pointer_vector, mask: mask",
     .attributes = "alignment: i32",
     .format =
         "$value `,` $ptrs `,` $mask attr-dict `:` type($value) `,` type($mask) `into` type($ptrs)",
     .verify = verify_gather},
    {"intr.masked.expandload", "ptr: pointer, mask: mask, passthru: llvm_vector", RESULT,
     .attributes = SIGNATURE_ATTRS},
    {"intr.masked.compressstore", "value: llvm_vector, ptr: pointer, mask: mask",
     .attributes = SIGNATURE_ATTRS},

    ON_INTEGERS("add"),
    ON_INTEGERS("sub"),
    ON_INTEGERS("mul"),
    ON_INTEGERS("ashr"),
    ON_INTEGERS("lshr"),
    ON_INTEGERS("shl"),
    ON_INTEGERS("or"),
    ON_INTEGERS("and"),
    ON_INTEGERS("xor"),
    ON_INTEGERS("smax"),
    ON_INTEGERS("smin"),
    ON_INTEGERS("umax"),
    ON_INTEGERS("umin"),
    DIVISION("sdiv"),
    DIVISION("udiv"),
    DIVISION("srem"),
    DIVISION("urem"),
    ON_FLOATS("fadd"),
    ON_FLOATS("fsub"),
    ON_FLOATS("fmul"),
    ON_FLOATS("fdiv"),
    ON_FLOATS("frem"),
    PREDICATED("fneg", "op: float_vector"),
    FUSED("fmuladd"),
    FUSED("fma"),
    OVER_INTEGERS("add"),
    OVER_INTEGERS("mul"),
    OVER_INTEGERS("and"),
    OVER_INTEGERS("or"),
    OVER_INTEGERS("xor"),
    OVER_INTEGERS("smax"),
    OVER_INTEGERS("smin"),
    OVER_INTEGERS("umax"),
    OVER_INTEGERS("umin"),
    OVER_FLOATS("fadd"),
    OVER_FLOATS("fmul"),
    OVER_FLOATS("fmax"),
    OVER_FLOATS("fmin"),
    CHOICE("select"),
    CHOICE("merge"),
    PREDICATED("trunc", "src: integer_vector"),
    PREDICATED("zext", "src: integer_vector"),
    PREDICATED("sext", "src: integer_vector"),
    PREDICATED("uitofp", "src: integer_vector"),
    PREDICATED("sitofp", "src: integer_vector"),
    PREDICATED("inttoptr", "src: integer_vector"),
    PREDICATED("fptrunc", "src: float_vector"),
    PREDICATED("fpext", "src: float_vector"),
    PREDICATED("fptoui", "src: float_vector"),
    PREDICATED("fptosi", "src: float_vector"),
    PREDICATED("ptrtoint", "src: pointer_vector"),
    {"intr.vp.load", "ptr: pointer, " PREDICATE, .results = RESULT},
    {"intr.vp.store", .operands = "val: llvm_vector, ptr: pointer, " PREDICATE},
    {"intr.experimental.vp.strided.load", "ptr: pointer, stride: signless, " PREDICATE,
     .results = RESULT},
    {"intr.experimental.vp.strided.store",
     .operands = "val: llvm_vector, ptr: pointer, stride: signless, " PREDICATE},
    {0},
};
