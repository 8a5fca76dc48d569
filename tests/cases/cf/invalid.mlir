// flags: --split-input-file --verify-diagnostics

func.func @f(%a: i32) {
  // expected-error@+1 {{passes 1 operands to successor #0, which has 0 arguments}}
  cf.br ^next(%a : i32)
^next:
  return
}

// -----

func.func @f(%c: i1) {
  // expected-error@+1 {{needs a weight for each of its 2 successors, not 1}}
  cf.cond_br %c weights([1]), ^next, ^next
^next:
  return
}

// -----

func.func @f(%c: i1) {
  // expected-error@+1 {{needs a weight that is not zero}}
  cf.cond_br %c weights([0, 0]), ^next, ^next
^next:
  return
}

// -----

func.func @f(%i: index) {
  // expected-error@+1 {{operand 'flag' must be integer, but is 'index'}}
  cf.switch %i : index, [default: ^next]
^next:
  return
}

// -----

func.func @f(%a: i32) {
  // expected-error@+1 {{expected 'default', found '1'}}
  cf.switch %a : i32, [1: ^next]
^next:
  return
}

// -----

func.func @f(%a: i32) {
  // expected-error@+1 {{passes 1 operands to successor #1, which has 0 arguments}}
  cf.switch %a : i32, [default: ^next, 1: ^next(%a : i32)]
^next:
  return
}

// -----

func.func @f(%a: i32) {
  // expected-error@+1 {{needs case values of its flag's type, 'i32'}}
  "cf.switch"(%a)[^next, ^next] <{case_operand_segments = array<i32: 0>, case_values = dense<1> : vector<1xi8>, operandSegmentSizes = array<i32: 1, 0, 0>}> : (i32) -> ()
^next:
  return
}

// ==== Lists hold what they are for.
// flags: --split-input-file --verify-diagnostics
func.func @f(%c: i1) {
  // expected-error @+1 {{expected a number}}
  cf.cond_br %c weights([1, "4"]), ^end, ^end
^end:
  return
}
// -----
func.func @f(%a: i32) {
  // expected-error @+1 {{expected}}
  cf.switch %a : i32, [default: ^end()]
^end:
  return
}
