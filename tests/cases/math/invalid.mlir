// flags: --split-input-file --verify-diagnostics

func.func @f(%a: i32) {
  // expected-error@+1 {{operand 'operand' must be like<float>, but is 'i32'}}
  %r = math.sqrt %a : i32
  return
}

// -----

func.func @f(%x: f32) {
  // expected-error@+1 {{operand 'operand' must be like<signless | index>, but is 'f32'}}
  %r = math.ctlz %x : f32
  return
}

// -----

func.func @f(%x: f32, %v: vector<4xi32>) {
  // expected-error@+1 {{needs its results to have the shape of its operands}}
  %r = math.fpowi %x, %v : f32, vector<4xi32>
  return
}

// -----

func.func @f(%x: f32) {
  // expected-error@+1 {{operand 'rhs' must be like<signless | index>, but is 'f32'}}
  %r = math.fpowi %x, %x : f32, f32
  return
}
