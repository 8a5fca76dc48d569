// ==== Trip counts go by the loop's own comparison, and the distance may need all bits.
// flags: --canonicalize
func.func @f() {
  %low = arith.constant -100 : i8
  %high = arith.constant 100 : i8
  %step = arith.constant 127 : i8
  scf.for %i = %low to %high step %step : i8 { "test.twice"(%i) : (i8) -> () }
  scf.for unsigned %i = %low to %high step %step : i8 { "test.never"(%i) : (i8) -> () }
  scf.for unsigned %i = %high to %low step %step : i8 { "test.once"(%i) : (i8) -> () }
  return
}
// ---- output
module {
  func.func @f() {
    %c-100_i8 = arith.constant -100 : i8
    %c100_i8 = arith.constant 100 : i8
    %c127_i8 = arith.constant 127 : i8
    scf.for %arg0 = %c-100_i8 to %c100_i8 step %c127_i8  : i8 {
      "test.twice"(%arg0) : (i8) -> ()
    }
    "test.once"(%c100_i8) : (i8) -> ()
    return
  }
}

// ==== A bound that is one more than the start gives one trip only if the sum cannot wrap.
func.func @f(%start: i32) {
  %one = arith.constant 1 : i32
  %exact = arith.addi %start, %one overflow<nsw> : i32
  %wrapping = arith.addi %start, %one : i32
  scf.for %i = %start to %exact step %one : i32 { "test.once"(%i) : (i32) -> () }
  scf.for %i = %start to %wrapping step %one : i32 { "test.perhaps"(%i) : (i32) -> () }
  return
}
// ---- output
module {
  func.func @f(%arg0: i32) {
    %c1_i32 = arith.constant 1 : i32
    %0 = arith.addi %arg0, %c1_i32 : i32
    "test.once"(%arg0) : (i32) -> ()
    scf.for %arg1 = %arg0 to %0 step %c1_i32  : i32 {
      "test.perhaps"(%arg1) : (i32) -> ()
    }
    return
  }
}

// ==== Values that go round in a circle are constant only if they all start the same.
func.func @f(%low: index, %high: index, %a: i32, %b: i32) -> (i32, i32, i32, i32) {
  %0:4 = scf.for %i = %low to %high step %low iter_args(%p = %a, %q = %a, %r = %a, %s = %b) -> (i32, i32, i32, i32) {
    scf.yield %q, %p, %s, %r : i32, i32, i32, i32
  }
  return %0#0, %0#1, %0#2, %0#3 : i32, i32, i32, i32
}
// ---- output
module {
  func.func @f(%arg0: index, %arg1: index, %arg2: i32, %arg3: i32) -> (i32, i32, i32, i32) {
    %0:2 = scf.for %arg4 = %arg0 to %arg1 step %arg0 iter_args(%arg5 = %arg2, %arg6 = %arg3) -> (i32, i32) {
      scf.yield %arg6, %arg5 : i32, i32
    }
    return %arg2, %arg2, %0#0, %0#1 : i32, i32, i32, i32
  }
}

// ==== A while loop drops what is invariant, repeated or unused, and knows its test in its body.
func.func @f(%start: i32, %limit: i32) -> (i32, i32) {
  %0:4 = scf.while (%i = %start, %l = %limit, %unused = %start) : (i32, i32, i32) -> (i32, i32, i32, i1) {
    %more = arith.cmpi slt, %i, %l : i32
    scf.condition(%more) %i, %i, %l, %more : i32, i32, i32, i1
  } do {
  ^bb0(%i: i32, %j: i32, %l: i32, %more: i1):
    %done = arith.cmpi sge, %j, %l : i32
    %next = "test.step"(%i, %more, %done) : (i32, i1, i1) -> i32
    scf.yield %next, %l, %next : i32, i32, i32
  }
  return %0#1, %0#2 : i32, i32
}
// ---- output
module {
  func.func @f(%arg0: i32, %arg1: i32) -> (i32, i32) {
    %true = arith.constant true
    %false = arith.constant false
    %0 = scf.while (%arg2 = %arg0) : (i32) -> i32 {
      %1 = arith.cmpi slt, %arg2, %arg1 : i32
      scf.condition(%1) %arg2 : i32
    } do {
    ^bb0(%arg2: i32):
      %1 = "test.step"(%arg2, %true, %false) : (i32, i1, i1) -> i32
      scf.yield %1 : i32
    }
    return %0, %arg1 : i32, i32
  }
}

// ==== Work that is guarded by the loop's own condition moves to the body.
func.func @f(%start: i32) -> i32 {
  %0 = scf.while (%i = %start) : (i32) -> i32 {
    %more, %item = "test.peek"(%i) : (i32) -> (i1, f32)
    %next = scf.if %more -> i32 {
      %used = "test.use"(%item) : (f32) -> i32
      scf.yield %used : i32
    } else {
      scf.yield %i : i32
    }
    scf.condition(%more) %next : i32
  } do {
  ^bb0(%next: i32):
    scf.yield %next : i32
  }
  return %0 : i32
}
// ---- output
module {
  func.func @f(%arg0: i32) -> i32 {
    %0:2 = scf.while (%arg1 = %arg0) : (i32) -> (i32, f32) {
      %1:2 = "test.peek"(%arg1) : (i32) -> (i1, f32)
      scf.condition(%1#0) %arg1, %1#1 : i32, f32
    } do {
    ^bb0(%arg1: i32, %arg2: f32):
      %1 = "test.use"(%arg2) : (f32) -> i32
      scf.yield %1 : i32
    }
    return %0#0 : i32
  }
}

// ==== The condition passes its block's arguments on in order.
func.func @f(%a: i32, %x: f32) -> (f32, i32) {
  %0:2 = scf.while (%i = %a, %y = %x) : (i32, f32) -> (f32, i32) {
    %more = "test.more"() : () -> i1
    scf.condition(%more) %y, %i : f32, i32
  } do {
  ^bb0(%y: f32, %i: i32):
    %next:2 = "test.step"(%y, %i) : (f32, i32) -> (i32, f32)
    scf.yield %next#0, %next#1 : i32, f32
  }
  return %0#0, %0#1 : f32, i32
}
// ---- output
module {
  func.func @f(%arg0: i32, %arg1: f32) -> (f32, i32) {
    %0:2 = scf.while (%arg2 = %arg0, %arg3 = %arg1) : (i32, f32) -> (i32, f32) {
      %1 = "test.more"() : () -> i1
      scf.condition(%1) %arg2, %arg3 : i32, f32
    } do {
    ^bb0(%arg2: i32, %arg3: f32):
      %1:2 = "test.step"(%arg3, %arg2) : (f32, i32) -> (i32, f32)
      scf.yield %1#0, %1#1 : i32, f32
    }
    return %0#1, %0#0 : f32, i32
  }
}

// ==== Parallel loops lose the dimensions of one trip, and nests are joined.
func.func @f(%n: index, %x: f32) -> f32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.parallel (%i, %j) = (%c0, %c0) to (%c1, %n) step (%c1, %c1) {
    scf.parallel (%k) = (%c1) to (%n) step (%c1) { "test.work"(%i, %j, %k) : (index, index, index) -> () }
  }
  scf.forall (%i, %j) = (3, %c0) to (4, %n) step (1, %c1) { "test.work"(%i, %j) : (index, index) -> () }
  %0 = scf.parallel (%i) = (%c0) to (%c1) step (%c1) init (%x) -> f32 {
    %item = "test.item"(%i) : (index) -> f32
    scf.reduce(%item : f32) {
    ^bb0(%total: f32, %part: f32):
      %rest = arith.subf %total, %part : f32
      scf.reduce.return %rest : f32
    }
  }
  return %0 : f32
}
// ---- output
module {
  func.func @f(%arg0: index, %arg1: f32) -> f32 {
    %c3 = arith.constant 3 : index
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    scf.parallel (%arg2, %arg3) = (%c0, %c1) to (%arg0, %arg0) step (%c1, %c1) {
      "test.work"(%c0, %arg2, %arg3) : (index, index, index) -> ()
      scf.reduce 
    }
    scf.forall (%arg2) in (%arg0) {
      "test.work"(%c3, %arg2) : (index, index) -> ()
    }
    %0 = "test.item"(%c0) : (index) -> f32
    %1 = arith.subf %arg1, %0 : f32
    return %1 : f32
  }
}
