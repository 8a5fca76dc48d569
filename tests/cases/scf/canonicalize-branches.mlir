// ==== A known selector leaves one region.
// flags: --canonicalize
func.func @f(%a: i32, %b: i32) -> i32 {
  %false = arith.constant false
  %big = arith.constant 4294967296 : index
  scf.if %false { "test.never"() : () -> () }
  %0 = scf.index_switch %big -> i32
  case 0 { scf.yield %a : i32 }
  case 4294967296 { scf.yield %b : i32 }
  default { scf.yield %a : i32 }
  return %0 : i32
}
// ---- output
module {
  func.func @f(%arg0: i32, %arg1: i32) -> i32 {
    return %arg1 : i32
  }
}

// ==== Results that are chosen, alike, repeated or unused leave the op.
func.func @f(%c: i1, %a: i32, %b: i32) -> (i32, i32, i32, i32) {
  %0:5 = scf.if %c -> (i32, i32, i32, i32, i32) {
    %x = "test.make"() : () -> i32
    scf.yield %a, %a, %x, %x, %x : i32, i32, i32, i32, i32
  } else {
    scf.yield %b, %a, %b, %b, %a : i32, i32, i32, i32, i32
  }
  return %0#0, %0#1, %0#2, %0#3 : i32, i32, i32, i32
}
// ---- output
module {
  func.func @f(%arg0: i1, %arg1: i32, %arg2: i32) -> (i32, i32, i32, i32) {
    %0 = arith.select %arg0, %arg1, %arg2 : i32
    %1 = scf.if %arg0 -> (i32) {
      %2 = "test.make"() : () -> i32
      scf.yield %2 : i32
    } else {
      scf.yield %arg2 : i32
    }
    return %0, %arg1, %1, %1 : i32, i32, i32, i32
  }
}

// ==== Neighbours on one condition are joined, and know it inside.
func.func @f(%c: i1, %a: i32) -> i32 {
  %true = arith.constant true
  %not = arith.xori %c, %true : i1
  %0 = scf.if %c -> i32 {
    %x = "test.make"(%c) : (i1) -> i32
    scf.yield %x : i32
  } else {
    scf.yield %a : i32
  }
  scf.if %not { "test.second"(%0) : (i32) -> () }
  scf.if %c { "test.third"(%0) : (i32) -> () }
  return %0 : i32
}
// ---- output
module {
  func.func @f(%arg0: i1, %arg1: i32) -> i32 {
    %true = arith.constant true
    %0 = scf.if %arg0 -> (i32) {
      %1 = "test.make"(%true) : (i1) -> i32
      "test.third"(%1) : (i32) -> ()
      scf.yield %1 : i32
    } else {
      "test.second"(%arg1) : (i32) -> ()
      scf.yield %arg1 : i32
    }
    return %0 : i32
  }
}

// ==== An inner condition may be poison where the outer is false, so the two are not and-ed.
func.func @f(%outer: i1, %inner: i1) {
  scf.if %outer {
    scf.if %inner { "test.work"() : () -> () }
  } else {
  }
  return
}
// ---- output
module {
  func.func @f(%arg0: i1, %arg1: i1) {
    %false = arith.constant false
    %0 = arith.select %arg0, %arg1, %false : i1
    scf.if %0 {
      "test.work"() : () -> ()
    }
    return
  }
}

// ==== Several blocks are inlined into a function, but not against no_inline.
func.func @f() {
  scf.execute_region {
    "test.branch"()[^a, ^b] : () -> ()
  ^a:
    scf.yield
  ^b:
    "test.work"() : () -> ()
    scf.yield
  }
  scf.execute_region no_inline {
    "test.work"() : () -> ()
    scf.yield
  }
  return
}
// ---- output
module {
  func.func @f() {
    "test.branch"()[^bb1, ^bb2] : () -> ()
  ^bb1:  // pred: ^bb0
    cf.br ^bb3
  ^bb2:  // pred: ^bb0
    "test.work"() : () -> ()
    cf.br ^bb3
  ^bb3:  // 2 preds: ^bb1, ^bb2
    scf.execute_region no_inline {
      "test.work"() : () -> ()
      scf.yield
    }
    return
  }
}

// ==== The negation of the condition is known inside too.
func.func @f(%c: i1) {
  %true = arith.constant true
  %not = arith.xori %c, %true : i1
  scf.if %c {
    scf.if %not { "test.never"() : () -> () }
  } else {
    "test.work"(%not) : (i1) -> ()
  }
  return
}
// ---- output
module {
  func.func @f(%arg0: i1) {
    %true = arith.constant true
    scf.if %arg0 {
    } else {
      "test.work"(%true) : (i1) -> ()
    }
    return
  }
}

// ==== In a graph region, an op may yield its own result.
// flags: --canonicalize
%true = arith.constant true
%0 = scf.if %true -> i1 { scf.yield %0 : i1 } else { scf.yield %true : i1 }
"a.use"(%0) : (i1) -> ()
// ---- output
module {
  %true = arith.constant true
  %0 = scf.if %true -> (i1) {
    scf.yield %0 : i1
  } else {
    scf.yield %true : i1
  }
  "a.use"(%0) : (i1) -> ()
}

// ==== The blocks of an inlined region lose their dead arguments.
func.func @f(%a: i32, %b: i32) -> i32 {
  %0:2 = scf.execute_region -> (i32, i32) {
    cf.switch %a : i32, [default: ^end(%a : i32), 2: ^end(%b : i32)]
  ^end(%unused: i32):
    scf.yield %a, %b : i32, i32
  }
  return %0#1 : i32
}
// ---- output
module {
  func.func @f(%arg0: i32, %arg1: i32) -> i32 {
    return %arg1 : i32
  }
}

// ==== In a graph region, an if may use the result of its later neighbour.
%c = "a.condition"() : () -> i1
%0 = scf.if %c -> i1 { "a.use"(%1) : (i1) -> ()  scf.yield %c : i1 } else { scf.yield %1 : i1 }
%1 = scf.if %c -> i1 { %2 = "a.make"(%0) : (i1) -> i1  scf.yield %2 : i1 } else { scf.yield %0 : i1 }
"a.use"(%0) : (i1) -> ()
// ---- output
module {
  %true = arith.constant true
  %0 = "a.condition"() : () -> i1
  %1 = arith.select %0, %true, %2 : i1
  scf.if %0 {
    "a.use"(%2) : (i1) -> ()
  }
  %2 = scf.if %0 -> (i1) {
    %3 = "a.make"(%1) : (i1) -> i1
    scf.yield %3 : i1
  } else {
    scf.yield %1 : i1
  }
  "a.use"(%1) : (i1) -> ()
}
