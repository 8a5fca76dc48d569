// ==== A third party's dialect is read and printed from its table.
// flags: --load-pass-plugin=$PLUGINS/toy.so
func.func @f(%x: f32, %c: i1) {
  %g = toy.fill %x : !toy.grid<2 by 3 of f32>
  %s = toy.add %g, %g exact edge <width = 2, mode = wrap> : !toy.grid<2 by 3 of f32>
  %t = toy.add %g, %s edge #toy.edge<mode = clamp, width = 1, tag = "t"> {note} : !toy.grid<2 by 3 of f32>
  %m = toy.map %t with %x, %c : f32, i1 if %c in <2 by 3 of f32> {
  ^bb0(%cell: f32):
    yield %cell : f32
  }
  %n = toy.map %m in <2 by 3 of f32> {}
  toy.show %n : <2 by 3 of f32>
  return
}
// ---- output
module {
  func.func @f(%arg0: f32, %arg1: i1) {
    %0 = toy.fill %arg0 : <2 by 3 of f32>
    %1 = toy.add %0, %0 edge <mode = wrap, width = 2> exact : !toy.grid<2 by 3 of f32>
    %2 = toy.add %0, %1 edge <mode = clamp, tag = "t"> {note} : !toy.grid<2 by 3 of f32>
    %3 = toy.map %2 with %arg0, %arg1 : f32, i1 if %arg1 in <2 by 3 of f32> {
    ^bb0(%arg2: f32):
      yield %arg2 : f32
    }
    %4 = toy.map %3 in <2 by 3 of f32> {
    }
    toy.show %4 : <2 by 3 of f32>
    return
  }
}

// ==== Its generic form has the sizes of the groups, and the terminator that was left out.
// flags: --load-pass-plugin=$PLUGINS/toy.so --mlir-print-op-generic
%g = "test.grid"() : () -> !toy.grid<1 by 1 of f16>
%n = toy.map %g in <1 by 1 of f16> {}
// ---- output
"builtin.module"() ({
  %0 = "test.grid"() : () -> !toy.grid<1 by 1 of f16>
  %1 = "toy.map"(%0) <{operandSegmentSizes = array<i32: 1, 0, 0>}> ({
    "toy.yield"() : () -> ()
  }) : (!toy.grid<1 by 1 of f16>) -> !toy.grid<1 by 1 of f16>
}) : () -> ()

// ==== cse knows it by its traits: operands commute, equal regions merge, and effects stay.
// flags: --load-pass-plugin=$PLUGINS/toy.so --cse
func.func @f(%a: !toy.grid<1 by 1 of f32>, %b: !toy.grid<1 by 1 of f32>) {
  %0 = toy.add %a, %b : !toy.grid<1 by 1 of f32>
  %1 = toy.add %b, %a : !toy.grid<1 by 1 of f32>
  %2 = toy.map %0 in <1 by 1 of f32> { ^bb0(%x: f32): yield %x : f32 }
  %3 = toy.map %1 in <1 by 1 of f32> { ^bb0(%y: f32): yield %y : f32 }
  %unused = toy.add %2, %3 exact : !toy.grid<1 by 1 of f32>
  toy.show %2 : <1 by 1 of f32>
  toy.show %3 : <1 by 1 of f32>
  return
}
// ---- output
module {
  func.func @f(%arg0: !toy.grid<1 by 1 of f32>, %arg1: !toy.grid<1 by 1 of f32>) {
    %0 = toy.add %arg0, %arg1 : !toy.grid<1 by 1 of f32>
    %1 = toy.map %0 in <1 by 1 of f32> {
    ^bb0(%arg2: f32):
      yield %arg2 : f32
    }
    toy.show %1 : <1 by 1 of f32>
    toy.show %1 : <1 by 1 of f32>
    return
  }
}

// ==== The table is also its verifier.
// flags: --load-pass-plugin=$PLUGINS/toy.so --split-input-file --verify-diagnostics
func.func @f(%x: f64) {
  // expected-error @+1 {{operand 'value' must be cell('!toy.grid<1 by 1 of f32>'), which is f32, but is 'f64'}}
  %g = "toy.fill"(%x) : (f64) -> !toy.grid<1 by 1 of f32>
  return
}
// -----
// expected-error @+1 {{parameter 'element' must be type<float>, but is i8}}
func.func private @f(!toy.grid<1 by 1 of i8>)
// -----
// expected-error @+1 {{has no parameter 'widht'; did you mean 'width'?}}
"test.op"() {e = #toy.edge<mode = wrap, widht = 2>} : () -> ()
// -----
// expected-error @+1 {{expected one of clamp, wrap, mirror, found 'wrapp'}}
"test.op"() {e = #toy.edge<mode = wrapp>} : () -> ()
// -----
// expected-error @+1 {{requires parameter 'mode'}}
"test.op"() {e = #toy.edge<width = 2>} : () -> ()
// -----
func.func @f(%g: !toy.grid<1 by 1 of f32>) {
  // expected-error @+1 {{the clause 'exact' is given twice}}
  %s = toy.add %g, %g exact exact : !toy.grid<1 by 1 of f32>
  return
}
// -----
// expected-error @+1 {{the dialect 'toy' has no op 'toy.shwo'; did you mean 'toy.show'?}}
toy.shwo
// -----
func.func @f() {
  // expected-error @+1 {{must be directly in toy.map}}
  toy.yield
}
