// ==== Known branches are taken, and the blocks merge.
// flags: --canonicalize
func.func @f(%a: i32, %b: i32) -> i32 {
  %yes = arith.constant true
  %seven = arith.constant 7 : i8
  cf.assert %yes, "holds"
  cf.cond_br %yes, ^switch(%a : i32), ^out(%b : i32)
^switch(%x: i32):
  cf.switch %seven : i8, [default: ^out(%b : i32), 7: ^out(%x : i32)]
^out(%r: i32):
  return %r : i32
}
// ---- output
module {
  func.func @f(%arg0: i32, %arg1: i32) -> i32 {
    return %arg0 : i32
  }
}

// ==== Blocks that only jump on are skipped, and two edges to one block become a select.
func.func @f(%c: i1, %a: i32, %b: i32) -> (i32, i32) {
  cf.cond_br %c, ^first(%a : i32), ^second(%b, %a : i32, i32)
^first(%x: i32):
  cf.br ^second(%x, %a : i32, i32)
^second(%y: i32, %z: i32):
  cf.br ^out(%z, %y : i32, i32)
^out(%r: i32, %s: i32):
  return %r, %s : i32, i32
}
// ---- output
module {
  func.func @f(%arg0: i1, %arg1: i32, %arg2: i32) -> (i32, i32) {
    %0 = arith.select %arg0, %arg1, %arg2 : i32
    return %arg1, %0 : i32, i32
  }
}

// ==== A circle of jumps stays an endless loop.
func.func @f(%a: i8) {
  cf.switch %a : i8, [default: ^out, 1: ^one, 2: ^two, 3: ^three]
^one:
  cf.br ^two
^two:
  cf.br ^three
^three:
  cf.br ^one
^out:
  return
}
// ---- output
module {
  func.func @f(%arg0: i8) {
    cf.switch %arg0 : i8, [
      default: ^bb2,
      1: ^bb1,
      2: ^bb1,
      3: ^bb1
    ]
  ^bb1:  // 4 preds: ^bb0, ^bb0, ^bb0, ^bb1
    cf.br ^bb1
  ^bb2:  // pred: ^bb0
    return
  }
}

// ==== A block knows the condition that led to it.
func.func @f(%c: i1) {
  cf.cond_br %c, ^yes, ^no
^yes:
  "test.use"(%c) : (i1) -> ()
  cf.cond_br %c, ^out, ^never
^never:
  "test.never"() : () -> ()
  return
^no:
  "test.other"(%c) : (i1) -> ()
  cf.br ^out
^out:
  return
}
// ---- output
module {
  func.func @f(%arg0: i1) {
    %true = arith.constant true
    %false = arith.constant false
    cf.cond_br %arg0, ^bb1, ^bb2
  ^bb1:  // pred: ^bb0
    "test.use"(%true) : (i1) -> ()
    cf.br ^bb3
  ^bb2:  // pred: ^bb0
    "test.other"(%false) : (i1) -> ()
    cf.br ^bb3
  ^bb3:  // 2 preds: ^bb1, ^bb2
    return
  }
}

// ==== A way to unreachable code is not taken.
func.func @f(%c: i1) {
  cf.cond_br %c, ^never, ^out
^never:
  ub.unreachable
^out:
  return
}
// ---- output
module {
  func.func @f(%arg0: i1) {
    return
  }
}

// ==== A switch knows what an earlier one has ruled in or out.
func.func @f(%a: i32) {
  cf.switch %a : i32, [default: ^rest, 1: ^one, 2: ^x]
^one:
  "test.one"() : () -> ()
  cf.switch %a : i32, [default: ^x, 1: ^y]
^rest:
  "test.rest"() : () -> ()
  cf.switch %a : i32, [default: ^x, 2: ^y, 3: ^y, 4: ^x]
^x:
  "test.x"() : () -> ()
  return
^y:
  "test.y"() : () -> ()
  return
}
// ---- output
module {
  func.func @f(%arg0: i32) {
    cf.switch %arg0 : i32, [
      default: ^bb2,
      1: ^bb1,
      2: ^bb3
    ]
  ^bb1:  // pred: ^bb0
    "test.one"() : () -> ()
    cf.br ^bb4
  ^bb2:  // pred: ^bb0
    "test.rest"() : () -> ()
    cf.switch %arg0 : i32, [
      default: ^bb3,
      3: ^bb4
    ]
  ^bb3:  // 2 preds: ^bb0, ^bb2
    "test.x"() : () -> ()
    return
  ^bb4:  // 2 preds: ^bb1, ^bb2
    "test.y"() : () -> ()
    return
  }
}

// ==== Of two cases with one value the first counts, even if it does what the default does.
func.func @f(%a: i32) {
  cf.switch %a : i32, [default: ^x, 1: ^x, 1: ^y]
^x:
  "test.x"() : () -> ()
  return
^y:
  "test.y"() : () -> ()
  return
}
// ---- output
module {
  func.func @f(%arg0: i32) {
    "test.x"() : () -> ()
    return
  }
}
