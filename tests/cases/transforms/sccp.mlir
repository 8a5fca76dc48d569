// ==== A value stays constant around a loop if the branch that would change it is never taken.
// flags: --sccp
func.func @f(%c: i1, %x: i32) -> i32 {
  %five = arith.constant 5 : i32
  cf.br ^head(%five : i32)
^head(%v: i32):
  %same = arith.cmpi eq, %v, %five : i32
  cf.cond_br %same, ^latch, ^head(%x : i32)
^latch:
  cf.cond_br %c, ^head(%v : i32), ^done
^done:
  %0 = arith.muli %v, %v : i32
  return %0 : i32
}
// ---- output
module {
  func.func @f(%arg0: i1, %arg1: i32) -> i32 {
    %c25_i32 = arith.constant 25 : i32
    %true = arith.constant true
    %c5_i32 = arith.constant 5 : i32
    cf.br ^bb1(%c5_i32 : i32)
  ^bb1(%0: i32):  // 3 preds: ^bb0, ^bb1, ^bb2
    cf.cond_br %true, ^bb2, ^bb1(%arg1 : i32)
  ^bb2:  // pred: ^bb1
    cf.cond_br %arg0, ^bb1(%c5_i32 : i32), ^bb3
  ^bb3:  // pred: ^bb2
    return %c25_i32 : i32
  }
}

// ==== Constants pass through regions, and a loop's counter is not one.
func.func @f(%n: index) -> (index, index) {
  %one = arith.constant 1 : index
  %0:2 = scf.for %i = %one to %n step %one iter_args(%same = %one, %last = %one) -> (index, index) {
    %c = arith.cmpi eq, %same, %one : index
    %1 = scf.if %c -> index {
      scf.yield %same : index
    } else {
      scf.yield %n : index
    }
    scf.yield %1, %i : index, index
  }
  return %0#0, %0#1 : index, index
}
// ---- output
module {
  func.func @f(%arg0: index) -> (index, index) {
    %true = arith.constant true
    %c1 = arith.constant 1 : index
    %0:2 = scf.for %arg1 = %c1 to %arg0 step %c1 iter_args(%arg2 = %c1, %arg3 = %c1) -> (index, index) {
      scf.yield %c1, %arg1 : index, index
    }
    return %c1, %0#1 : index, index
  }
}

// ==== An op that folds to a value further up does not keep that value's first guess.
func.func @f(%y: i32, %c: i1) -> i32 {
  %seven = arith.constant 7 : i32
  cf.br ^head(%seven : i32)
^head(%v: i32):
  %mixed = arith.xori %v, %y : i32
  %back = arith.xori %mixed, %y : i32
  %sum = arith.addi %v, %y : i32
  %difference = arith.subi %sum, %y : i32
  %both = arith.muli %back, %difference : i32
  cf.cond_br %c, ^done, ^head(%y : i32)
^done:
  return %both : i32
}
// ---- output
module {
  func.func @f(%arg0: i32, %arg1: i1) -> i32 {
    %c7_i32 = arith.constant 7 : i32
    cf.br ^bb1(%c7_i32 : i32)
  ^bb1(%0: i32):  // 2 preds: ^bb0, ^bb1
    %1 = arith.xori %0, %arg0 : i32
    %2 = arith.xori %1, %arg0 : i32
    %3 = arith.addi %0, %arg0 : i32
    %4 = arith.subi %3, %arg0 : i32
    %5 = arith.muli %2, %4 : i32
    cf.cond_br %arg1, ^bb2, ^bb1(%arg0 : i32)
  ^bb2:  // pred: ^bb1
    return %5 : i32
  }
}

// ==== Arguments are known only if all callers are; results are known either way.
func.func private @closed(%x: i32) -> i32 {
  %0 = arith.addi %x, %x : i32
  return %0 : i32
}
func.func private @escapes(%x: i32) -> i32 {
  return %x : i32
}
func.func @open(%x: i32) -> (i32, i32) {
  %nine = arith.constant 9 : i32
  return %x, %nine : i32, i32
}
func.func @main() -> (i32, i32, i32, i32, (i32) -> i32) {
  %two = arith.constant 2 : i32
  %0 = call @closed(%two) : (i32) -> i32
  %1 = call @escapes(%two) : (i32) -> i32
  %2:2 = call @open(%two) : (i32) -> (i32, i32)
  %address = func.constant @escapes : (i32) -> i32
  return %0, %1, %2#0, %2#1, %address : i32, i32, i32, i32, (i32) -> i32
}
// ---- output
module {
  func.func private @closed(%arg0: i32) -> i32 {
    %c4_i32 = arith.constant 4 : i32
    %c2_i32 = arith.constant 2 : i32
    return %c4_i32 : i32
  }
  func.func private @escapes(%arg0: i32) -> i32 {
    return %arg0 : i32
  }
  func.func @open(%arg0: i32) -> (i32, i32) {
    %c9_i32 = arith.constant 9 : i32
    return %arg0, %c9_i32 : i32, i32
  }
  func.func @main() -> (i32, i32, i32, i32, (i32) -> i32) {
    %c9_i32 = arith.constant 9 : i32
    %c4_i32 = arith.constant 4 : i32
    %c2_i32 = arith.constant 2 : i32
    %0 = call @closed(%c2_i32) : (i32) -> i32
    %1 = call @escapes(%c2_i32) : (i32) -> i32
    %2:2 = call @open(%c2_i32) : (i32) -> (i32, i32)
    %f = constant @escapes : (i32) -> i32
    return %c4_i32, %1, %2#0, %c9_i32, %f : i32, i32, i32, i32, (i32) -> i32
  }
}

// ==== Another body may take the place of a weak one.
llvm.func weak @hook() -> i32 {
  %0 = llvm.mlir.constant(3 : i32) : i32
  llvm.return %0 : i32
}
llvm.func @f() -> i32 {
  %0 = llvm.call @hook() : () -> i32
  llvm.return %0 : i32
}
// ---- output
module {
  llvm.func weak @hook() -> i32 {
    %0 = llvm.mlir.constant(3 : i32) : i32
    llvm.return %0 : i32
  }
  llvm.func @f() -> i32 {
    %0 = llvm.call @hook() : () -> i32
    llvm.return %0 : i32
  }
}

// ==== An undefined branch may pass anything, and an undefined op keeps its constants inside.
func.func @f() -> i32 {
  %one = arith.constant 1 : i32
  "other.scope"() ({
    %0 = arith.addi %one, %one : i32
    "other.use"(%0) : (i32) -> ()
  }) : () -> ()
  "other.jump"(%one)[^next] : (i32) -> ()
^next(%v: i32):
  return %v : i32
}
// ---- output
module {
  func.func @f() -> i32 {
    %c1_i32 = arith.constant 1 : i32
    "other.scope"() ({
      %c2_i32 = arith.constant 2 : i32
      "other.use"(%c2_i32) : (i32) -> ()
    }) : () -> ()
    "other.jump"(%c1_i32)[^bb1] : (i32) -> ()
  ^bb1(%0: i32):  // pred: ^bb0
    return %0 : i32
  }
}

// ==== A cycle in a graph region is not mistaken for unreached code.
%a = arith.addi %b, %b : i32
%b = arith.muli %a, %a : i32
%c = scf.execute_region -> i32 {
  %one = arith.constant 1 : i32
  %flag = "other.flag"() : () -> i1
  cf.cond_br %flag, ^left, ^join(%one : i32)
^left:
  cf.br ^join(%a : i32)
^join(%v: i32):
  scf.yield %v : i32
}
"other.use"(%c) : (i32) -> ()
// ---- output
module {
  %0 = arith.addi %1, %1 : i32
  %1 = arith.muli %0, %0 : i32
  %2 = scf.execute_region -> i32 {
    %c1_i32 = arith.constant 1 : i32
    %3 = "other.flag"() : () -> i1
    cf.cond_br %3, ^bb1, ^bb2(%c1_i32 : i32)
  ^bb1:  // pred: ^bb0
    cf.br ^bb2(%0 : i32)
  ^bb2(%4: i32):  // 2 preds: ^bb0, ^bb1
    scf.yield %4 : i32
  }
  "other.use"(%2) : (i32) -> ()
}
