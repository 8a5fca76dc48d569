// ==== Constants are merged and hoisted, but not out of an op that may be isolated.
// flags: --canonicalize
func.func @f(%c: i1, %a: i32) {
  %one = arith.constant 1 : i32
  %sum = arith.addi %one, %a : i32
  scf.if %c {
    %same = arith.constant 1 : i32
    %two = arith.constant 2 : i32
    %foreign = llvm.mlir.constant(1 : i32) : i32
    "t.use"(%sum, %same, %two, %foreign) : (i32, i32, i32, i32) -> ()
  }
  "t.region"() ({
    "t.first"() : () -> ()
    %inner = arith.constant 1 : i32
    "t.use"(%inner) : (i32) -> ()
  }) : () -> ()
  return
}
// ---- output
module {
  func.func @f(%arg0: i1, %arg1: i32) {
    %0 = llvm.mlir.constant(1 : i32) : i32
    %c2_i32 = arith.constant 2 : i32
    %c1_i32 = arith.constant 1 : i32
    %1 = arith.addi %arg1, %c1_i32 : i32
    scf.if %arg0 {
      "t.use"(%1, %c1_i32, %c2_i32, %0) : (i32, i32, i32, i32) -> ()
    }
    "t.region"() ({
      %c1_i32_0 = arith.constant 1 : i32
      "t.first"() : () -> ()
      "t.use"(%c1_i32_0) : (i32) -> ()
    }) : () -> ()
    return
  }
}

// ==== Unreachable code goes, even if it uses its own results.
func.func @f(%a: i32) -> i32 {
  %true = arith.constant true
  cf.cond_br %true, ^exit, ^loop(%a : i32)
^loop(%v: i32):
  %next = arith.addi %v, %a : i32
  "t.use"(%next) : (i32) -> ()
  cf.br ^loop(%next : i32)
^orphan:
  %x = arith.addi %y, %a : i32
  %y = arith.subi %x, %a : i32
  return %y : i32
^exit:
  return %a : i32
}
// ---- output
module {
  func.func @f(%arg0: i32) -> i32 {
    return %arg0 : i32
  }
}

// ==== A counter that only counts goes with what starts it; one that is tested stays.
func.func @f(%a: i32) {
  %start = arith.muli %a, %a : i32
  cf.br ^loop(%start, %a : i32, i32)
^loop(%dead: i32, %live: i32):
  %dead_next = arith.addi %dead, %live : i32
  %live_next = arith.muli %live, %a : i32
  %again = arith.cmpi ne, %live_next, %a : i32
  cf.cond_br %again, ^loop(%dead_next, %live_next : i32, i32), ^exit
^exit:
  return
}
// ---- output
module {
  func.func @f(%arg0: i32) {
    cf.br ^bb1(%arg0 : i32)
  ^bb1(%0: i32):  // 2 preds: ^bb0, ^bb1
    %1 = arith.muli %0, %arg0 : i32
    %2 = arith.cmpi ne, %1, %arg0 : i32
    cf.cond_br %2, ^bb1(%1 : i32), ^bb2
  ^bb2:  // pred: ^bb1
    return
  }
}

// ==== An argument stays if some branch does not say what it passes.
func.func @f(%a: i32) {
  "t.branch"(%a)[^next] : (i32) -> ()
^next(%unused: i32):
  return
}
// ---- output
module {
  func.func @f(%arg0: i32) {
    "t.branch"(%arg0)[^bb1] : (i32) -> ()
  ^bb1(%0: i32):  // pred: ^bb0
    return
  }
}

// ==== A dead cycle in a graph region goes.
"t.graph"() ({
  %a = arith.addi %b, %b : i32
  %b = arith.muli %a, %a : i32
  %c = arith.muli %d, %d : i32
  %d = arith.addi %c, %c : i32
  "t.use"(%d) : (i32) -> ()
}) : () -> ()
// ---- output
module {
  "t.graph"() ({
    %0 = arith.muli %1, %1 : i32
    %1 = arith.addi %0, %0 : i32
    "t.use"(%1) : (i32) -> ()
  }) : () -> ()
}

// ==== Dead arguments stay if regions are not simplified.
// flags: --canonicalize=region-simplify=disabled
func.func @f(%a: i32) {
  cf.br ^loop(%a : i32)
^loop(%v: i32):
  "t.step"() : () -> ()
  cf.br ^loop(%v : i32)
}
// ---- output
module {
  func.func @f(%arg0: i32) {
    cf.br ^bb1(%arg0 : i32)
  ^bb1(%0: i32):  // 2 preds: ^bb0, ^bb1
    "t.step"() : () -> ()
    cf.br ^bb1(%0 : i32)
  }
}

// ==== Blocks that differ in an operand are merged, and then those before them.
// flags: --canonicalize=region-simplify=aggressive
func.func @f(%a: i32, %b: i32, %c: i1) -> i32 {
  cf.cond_br %c, ^left, ^right
^left:
  "t.use"(%a, %a) : (i32, i32) -> ()
  "t.branch"()[^left_exit] : () -> ()
^right:
  "t.use"(%b, %b) : (i32, i32) -> ()
  "t.branch"()[^right_exit] : () -> ()
^left_exit:
  return %a : i32
^right_exit:
  return %a : i32
}
// ---- output
module {
  func.func @f(%arg0: i32, %arg1: i32, %arg2: i1) -> i32 {
    %0 = arith.select %arg2, %arg0, %arg1 : i32
    "t.use"(%0, %0) : (i32, i32) -> ()
    "t.branch"()[^bb1] : () -> ()
  ^bb1:  // pred: ^bb0
    return %arg0 : i32
  }
}

// ==== Blocks are not merged if a branch could not pass the difference.
func.func @f(%a: i32, %b: i32) -> i32 {
  "t.branch"()[^left, ^right] : () -> ()
^left:
  return %a : i32
^right:
  return %b : i32
}
// ---- output
module {
  func.func @f(%arg0: i32, %arg1: i32) -> i32 {
    "t.branch"()[^bb1, ^bb2] : () -> ()
  ^bb1:  // pred: ^bb0
    return %arg0 : i32
  ^bb2:  // pred: ^bb0
    return %arg1 : i32
  }
}

// ==== An argument that always gets one value is dropped.
func.func @f(%a: i32, %c: i1) -> i32 {
  cf.cond_br %c, ^side, ^join(%a : i32)
^side:
  "t.step"() : () -> ()
  cf.br ^join(%a : i32)
^join(%v: i32):
  return %v : i32
}
// ---- output
module {
  func.func @f(%arg0: i32, %arg1: i1) -> i32 {
    cf.cond_br %arg1, ^bb1, ^bb2
  ^bb1:  // pred: ^bb0
    "t.step"() : () -> ()
    cf.br ^bb2
  ^bb2:  // 2 preds: ^bb0, ^bb1
    return %arg0 : i32
  }
}

// ==== The limits stop the driver.
// flags: '--canonicalize=max-iterations=1 max-num-rewrites=1'
func.func @f(%a: i32) -> i32 {
  %zero = arith.constant 0 : i32
  %0 = arith.addi %a, %zero : i32
  %1 = arith.subi %0, %zero : i32
  %2 = arith.ori %1, %zero : i32
  return %2 : i32
}
// ---- output
module {
  func.func @f(%arg0: i32) -> i32 {
    %c0_i32 = arith.constant 0 : i32
    %0 = arith.subi %arg0, %c0_i32 : i32
    %1 = arith.ori %0, %c0_i32 : i32
    return %1 : i32
  }
}

// ==== That is an error only on request.
// flags: '--pass-pipeline=builtin.module(func.func(canonicalize{max-iterations=1 test-convergence}))' --verify-diagnostics
// expected-error @below {{was still changing after 1 round}}
func.func @f(%a: i32) -> i32 {
  %0 = arith.subi %a, %a : i32
  return %0 : i32
}
