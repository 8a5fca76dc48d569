// ==== What the verifiers refuse.
// flags: --split-input-file --verify-diagnostics
func.func @f(%c: i1, %a: i32) {
  // expected-error @+1 {{needs an 'else'}}
  %0 = scf.if %c -> i32 { scf.yield %a : i32 }
  return
}

// -----

func.func @f(%c: i1, %a: i32, %x: f32) {
  // expected-error @+1 {{yielded values and results of the same types}}
  %0 = scf.if %c -> i32 { scf.yield %a : i32 } else { scf.yield %x : f32 }
  return
}

// -----

func.func @f(%n: index, %a: i32) {
  // expected-error @+1 {{as many yielded values as results}}
  %0 = scf.for %i = %n to %n step %n iter_args(%s = %a) -> i32 { }
  return
}

// -----

func.func @f(%n: index, %a: i32) {
  // expected-error @+1 {{a result type for each of 1 initial values}}
  %0:2 = scf.for %i = %n to %n step %n iter_args(%s = %a) -> (i32, i32) { }
  return
}

// -----

func.func @f(%n: index) {
  // expected-error @+1 {{two cases for 1}}
  scf.index_switch %n case 1 { scf.yield } case 1 { scf.yield } default { }
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{end with 'scf.condition'}}
  scf.while : () -> () { scf.yield } do { scf.yield }
  return
}

// -----

func.func @f(%c: i1, %a: i32) {
  // expected-error @+1 {{values passed on by 'scf.condition'}}
  scf.while : () -> () { scf.condition(%c) %a : i32 } do { scf.yield }
  return
}

// -----

func.func @f(%n: index) {
  // expected-error @+1 {{as many lower bounds and upper bounds as steps}}
  "scf.parallel"(%n, %n) <{operandSegmentSizes = array<i32: 1, 0, 1, 0>}> ({
  ^bb0(%i: index):
    scf.reduce
  }) : (index, index) -> ()
  return
}

// -----

func.func @f(%n: index, %x: f32) {
  // expected-error @+1 {{as many reduced values as results}}
  %0 = scf.parallel (%i) = (%n) to (%n) step (%n) init (%x) -> f32 { }
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{device mappings}}
  scf.forall (%i) in (4) { } {mapping = [1]}
  return
}

// ==== Cases are given once, and the least index is a step like any other.
// flags: --split-input-file --verify-diagnostics
func.func @f(%i: index) {
  // expected-error @+1 {{write each case as}}
  scf.index_switch %i {cases = array<i64: 2>} case 1 { scf.yield } default { scf.yield }
  return
}
// -----
func.func @f(%n: index) {
  %least = arith.constant -9223372036854775808 : index
  // expected-error @+1 {{needs positive steps}}
  scf.parallel (%i) = (%n) to (%n) step (%least) {}
  return
}
