// ==== The generic form numbers a region's values before those inside it, and later siblings first.
// flags: --mlir-print-op-generic
"a.first"() ({
^entry(%x: i32):
  %pair:2, %one = "a.three"(%x) <{p = 1}> {q} : (i32) -> (i32, i32, f32)
  "a.jump"(%pair#1)[^next, ^next] : (i32) -> ()
^next(%y: i32):
  "a.end"(%y, %one) : (i32, f32) -> ()
^lost:
  "a.end"() : () -> ()
}, {}, {
^empty:
}) : () -> ()
"a.second"() ({
  %f = "a.function"() : () -> (() -> ())
}) : () -> ()
// ---- output
"builtin.module"() ({
  "a.first"() ({
  ^bb0(%arg0: i32):
    %1:3 = "a.three"(%arg0) <{p = 1 : i64}> {q} : (i32) -> (i32, i32, f32)
    "a.jump"(%1#1)[^bb1, ^bb1] : (i32) -> ()
  ^bb1(%2: i32):  // 2 preds: ^bb0, ^bb0
    "a.end"(%2, %1#2) : (i32, f32) -> ()
  ^bb2:  // no predecessors
    "a.end"() : () -> ()
  }, {
  }, {
  ^bb0:
  }) : () -> ()
  "a.second"() ({
    %0 = "a.function"() : () -> (() -> ())
  }) : () -> ()
}) : () -> ()

// ==== A use may come before its definition in a graph region.
// flags:
%b = "a.use"(%a#1, %b) : (f32, i8) -> i8
%a:2 = "a.define"() : () -> (i1, f32)
// ---- output
module {
  %0 = "a.use"(%1#1, %0) : (f32, i8) -> i8
  %1:2 = "a.define"() : () -> (i1, f32)
}

// ==== Properties may be written among the attributes, under their old names, or left at their defaults.
// flags: --mlir-print-op-generic
"func.func"() ({
^bb0(%c: i1):
  %0 = "arith.addi"(%c, %c) : (i1, i1) -> i1
  "cf.cond_br"(%c)[^a, ^a] <{operand_segment_sizes = array<i32: 1, 0, 0>}> : (i1) -> ()
^a:
  "func.return"() : () -> ()
}) {sym_name = "f", function_type = (i1) -> (), other} : () -> ()
// ---- output
"builtin.module"() ({
  "func.func"() <{function_type = (i1) -> (), sym_name = "f"}> ({
  ^bb0(%arg0: i1):
    %0 = "arith.addi"(%arg0, %arg0) <{overflowFlags = #arith.overflow<none>}> : (i1, i1) -> i1
    "cf.cond_br"(%arg0)[^bb1, ^bb1] <{operandSegmentSizes = array<i32: 1, 0, 0>}> : (i1) -> ()
  ^bb1:  // 2 preds: ^bb0, ^bb0
    "func.return"() : () -> ()
  }) {other} : () -> ()
}) : () -> ()

// ==== Ops and arguments are located where their names are.
// flags: --mlir-print-debuginfo --mlir-print-local-scope
func.func @f(%a: i32, %b: i32 loc("given":1:2)) {
  %0 = arith.addi %a, %b : i32
  return loc(#later)
}
#later = loc("end":3:4)
// ---- output
module {
  func.func @f(%arg0: i32 loc("<stdin>":3:14), %arg1: i32 loc("given":1:2)) {
    %0 = arith.addi %arg0, %arg1 : i32 loc("<stdin>":4:8)
    return loc("end":3:4)
  } loc("<stdin>":3:1)
} loc("<stdin>":0:0)

// ==== Names that ops ask for get a suffix if they are taken, and siblings start afresh.
// flags:
func.func @f(%c: i1) {
  %a = arith.constant 1 : index
  %b = arith.constant 1 : index
  scf.if %c {
    %d = arith.constant 1 : index
  } else {
    %e = arith.constant 1 : index
    %g = arith.addi %e, %e : index
  }
  return
}
// ---- output
module {
  func.func @f(%arg0: i1) {
    %c1 = arith.constant 1 : index
    %c1_0 = arith.constant 1 : index
    scf.if %arg0 {
      %c1_1 = arith.constant 1 : index
    } else {
      %c1_1 = arith.constant 1 : index
      %0 = arith.addi %c1_1, %c1_1 : index
    }
    return
  }
}

// ==== An empty file is an empty module.
// ---- output
module {
}
