// ==== A loop with a branch in it.
// flags: --convert-scf-to-cf
func.func @f(%n: i32, %c: i1) -> i32 {
  %0 = scf.for unsigned %i = %n to %n step %n iter_args(%sum = %n) -> i32 : i32 {
    %next = scf.if %c -> i32 { scf.yield %i : i32 } else { scf.yield %sum : i32 }
    scf.yield %next : i32
  }
  return %0 : i32
}
// ---- output
module {
  func.func @f(%arg0: i32, %arg1: i1) -> i32 {
    cf.br ^bb1(%arg0, %arg0 : i32, i32)
  ^bb1(%0: i32, %1: i32):  // 2 preds: ^bb0, ^bb5
    %2 = arith.cmpi ult, %0, %arg0 : i32
    cf.cond_br %2, ^bb2, ^bb6
  ^bb2:  // pred: ^bb1
    cf.cond_br %arg1, ^bb3, ^bb4
  ^bb3:  // pred: ^bb2
    cf.br ^bb5(%0 : i32)
  ^bb4:  // pred: ^bb2
    cf.br ^bb5(%1 : i32)
  ^bb5(%3: i32):  // 2 preds: ^bb3, ^bb4
    %4 = arith.addi %0, %arg0 : i32
    cf.br ^bb1(%4, %3 : i32, i32)
  ^bb6:  // pred: ^bb1
    return %1 : i32
  }
}

// ==== A switch keeps all 64 bits of its cases.
func.func @f(%x: index, %a: i32, %b: i32) -> i32 {
  %0 = scf.index_switch %x -> i32
  case 4294967296 { scf.yield %a : i32 }
  default { scf.yield %b : i32 }
  return %0 : i32
}
// ---- output
module {
  func.func @f(%arg0: index, %arg1: i32, %arg2: i32) -> i32 {
    %0 = arith.index_cast %arg0 : index to i64
    cf.switch %0 : i64, [
      default: ^bb2,
      4294967296: ^bb1
    ]
  ^bb1:  // pred: ^bb0
    cf.br ^bb3(%arg1 : i32)
  ^bb2:  // pred: ^bb0
    cf.br ^bb3(%arg2 : i32)
  ^bb3(%1: i32):  // 2 preds: ^bb1, ^bb2
    return %1 : i32
  }
}

// ==== A body that only hands its arguments back needs no block.
func.func @f(%a: i32) -> i32 {
  %0 = scf.while (%i = %a) : (i32) -> i32 {
    %more, %next = "test.step"(%i) : (i32) -> (i1, i32)
    scf.condition(%more) %next : i32
  } do {
  ^bb0(%i: i32):
    scf.yield %i : i32
  }
  return %0 : i32
}
// ---- output
module {
  func.func @f(%arg0: i32) -> i32 {
    cf.br ^bb1(%arg0 : i32)
  ^bb1(%0: i32):  // 2 preds: ^bb0, ^bb1
    %1:2 = "test.step"(%0) : (i32) -> (i1, i32)
    cf.cond_br %1#0, ^bb1(%1#1 : i32), ^bb2
  ^bb2:  // pred: ^bb1
    return %1#1 : i32
  }
}
