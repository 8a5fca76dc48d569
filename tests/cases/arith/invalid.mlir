// flags: --split-input-file --verify-diagnostics

func.func @f() {
  // expected-error@+1 {{cannot make a signed or unsigned integer; use a signless type such as i32}}
  %r = arith.constant 1 : si32
  return
}

// -----

func.func @f() {
  // expected-error@+1 {{needs a value that is an integer, a float or elements}}
  %r = arith.constant "text" : i32
  return
}

// -----

func.func @f() {
  // expected-error@+1 {{can fill a scalable vector only with one repeated element, as in dense<0>}}
  %r = arith.constant dense<[1, 2]> : vector<[2]xi32>
  return
}

// -----

func.func @f() {
  // expected-error@+1 {{needs 'result' and 'value' to have one type, but they are 'i64' and 'i32'}}
  %r = "arith.constant"() {value = 1 : i32} : () -> i64
  return
}

// -----

func.func @f(%x: f32) {
  // expected-error@+1 {{operand 'lhs' must be like<signless | index>, but is 'f32'}}
  %r = arith.addi %x, %x : f32
  return
}

// -----

func.func @f(%a: i32) {
  // expected-error@+1 {{operand 'lhs' must be like<float>, but is 'i32'}}
  %r = arith.addf %a, %a : i32
  return
}

// -----

func.func @f(%a: i32) {
  // expected-error@+1 {{expected ':', found 'overflow'}}
  %r = arith.andi %a, %a overflow<nsw> : i32
  return
}

// -----

func.func @f(%a: i32) {
  // expected-error@+1 {{expected one of eq, ne, slt, sle, sgt, sge, ult, ule, ugt, uge, found 'oeq'}}
  %r = arith.cmpi oeq, %a, %a : i32
  return
}

// -----

func.func @f(%a: i32) {
  // expected-error@+1 {{attribute 'predicate' must be integer_predicate, but is 10 : i64}}
  %r = "arith.cmpi"(%a, %a) {predicate = 10} : (i32, i32) -> i1
  return
}

// -----

func.func @f(%v: vector<4xi32>) {
  // expected-error@+1 {{result 'result' must be bool_like('vector<4xi32>'), which is vector<4xi1>, but is 'i1'}}
  %r = "arith.cmpi"(%v, %v) {predicate = 1} : (vector<4xi32>, vector<4xi32>) -> i1
  return
}

// -----

func.func @f(%a: i32) {
  // expected-error@+1 {{needs a result wider than its operand's 32 bits, not of 32}}
  %r = arith.extsi %a : i32 to i32
  return
}

// -----

func.func @f(%i: index) {
  // expected-error@+1 {{operand 'in' must be like<signless>, but is 'index'}}
  %r = arith.extui %i : index to i128
  return
}

// -----

func.func @f(%v: vector<4xi32>) {
  // expected-error@+1 {{needs its results to have the shape of its operands}}
  %r = arith.extsi %v : vector<4xi32> to vector<[4]xi64>
  return
}

// -----

func.func @f(%v: vector<4xi32>) {
  // expected-error@+1 {{needs its results to have the shape of its operands}}
  %r = arith.extsi %v : vector<4xi32> to tensor<4xi64>
  return
}

// -----

func.func @f(%t: tensor<?xi32>) {
  // expected-error@+1 {{changes only the element type; give its operand and result one shape}}
  %r = arith.extsi %t : tensor<?xi32> to tensor<4xi64>
  return
}

// -----

func.func @f(%a: i32) {
  // expected-error@+1 {{needs a result narrower than its operand's 32 bits, not of 64}}
  %r = arith.trunci %a : i32 to i64
  return
}

// -----

func.func @f(%x: f32) {
  // expected-error@+1 {{needs a result narrower than its operand's 32 bits, not of 32}}
  %r = arith.truncf %x : f32 to f32
  return
}

// -----

func.func @f(%a: i32) {
  // expected-error@+1 {{needs its results to have the shape of its operands}}
  %r = arith.sitofp %a : i32 to vector<1xf32>
  return
}

// -----

func.func @f(%a: i32) {
  // expected-error@+1 {{needs 'index' on one side and an integer on the other}}
  %r = arith.index_cast %a : i32 to i64
  return
}

// -----

func.func @f(%a: i32) {
  // expected-error@+1 {{cannot change the width of its operand from 32 to 64 bits}}
  %r = arith.bitcast %a : i32 to f64
  return
}

// -----

func.func @f(%i: index) {
  // expected-error@+1 {{operand 'in' must be like<signless | float> | memref<signless | float>, but is 'index'}}
  %r = arith.bitcast %i : index to i64
  return
}

// -----

func.func @f(%a: i32) {
  // expected-error@+1 {{operand 'condition' must be like<i1>, but is 'i32'}}
  %r = arith.select %a, %a, %a : i32, i32
  return
}

// -----

func.func @f(%a: i32, %w: vector<4xi1>) {
  // expected-error@+1 {{needs its results to have the shape of its operands}}
  %r = arith.select %w, %a, %a : vector<4xi1>, i32
  return
}

// -----

func.func @f(%v: vector<4xi32>) {
  // expected-error@+1 {{needs its results to have the shape of its operands}}
  %r:2 = arith.addui_extended %v, %v : vector<4xi32>, i1
  return
}

// -----

func.func @f(%v: vector<4xi32>) {
  // expected-error@+1 {{needs its results to have the shape of its operands}}
  %r:2 = arith.addui_extended %v, %v : vector<4xi32>, vector<2xi1>
  return
}

// -----

func.func @f(%x: f32) {
  // expected-error@+1 {{needs a result wider than its operand's 32 bits, not of 16}}
  %r = arith.scaling_extf %x, %x : f32, f32 to f16
  return
}

// ==== A value in the dictionary is not silently replaced.
// flags: --split-input-file --verify-diagnostics
// expected-error @+1 {{'value' is given twice}}
%0 = arith.constant {value = 4 : i32} 5 : i32
