// ==== Constants fold, at any width and element by element.
// flags: --canonicalize
func.func @f() -> (i8, i128, vector<2xi32>, i1, f16, i8, i8) {
  %a = arith.constant 100 : i8
  %sum = arith.addi %a, %a : i8
  %big = arith.constant 18446744073709551616 : i128
  %product = arith.muli %big, %big : i128
  %v = arith.constant dense<[7, -7]> : vector<2xi32>
  %two = arith.constant dense<2> : vector<2xi32>
  %floor = arith.floordivsi %v, %two : vector<2xi32>
  %less = arith.cmpi ult, %a, %sum : i8
  %float = arith.uitofp %sum : i8 to f16
  %low, %high = arith.mulsi_extended %a, %sum : i8
  return %sum, %product, %floor, %less, %float, %low, %high : i8, i128, vector<2xi32>, i1, f16, i8, i8
}
// ---- output
module {
  func.func @f() -> (i8, i128, vector<2xi32>, i1, f16, i8, i8) {
    %c-56_i8 = arith.constant -56 : i8
    %c0_i128 = arith.constant 0 : i128
    %cst = arith.constant dense<[3, -4]> : vector<2xi32>
    %true = arith.constant true
    %cst_0 = arith.constant 2.000000e+02 : f16
    %c32_i8 = arith.constant 32 : i8
    %c-22_i8 = arith.constant -22 : i8
    return %c-56_i8, %c0_i128, %cst, %true, %cst_0, %c32_i8, %c-22_i8 : i8, i128, vector<2xi32>, i1, f16, i8, i8
  }
}

// ==== What is undefined or inexact is left alone.
func.func @f() -> (i8, i8, i8, i8, f32) {
  %least = arith.constant -128 : i8
  %minus = arith.constant -1 : i8
  %zero = arith.constant 0 : i8
  %tenth = arith.constant 0.1 : f64
  %large = arith.constant 300.0 : f64
  %0 = arith.divsi %least, %minus : i8
  %1 = arith.remui %least, %zero : i8
  %2 = arith.shli %minus, %least : i8
  %3 = arith.fptosi %large : f64 to i8
  %4 = arith.truncf %tenth : f64 to f32
  return %0, %1, %2, %3, %4 : i8, i8, i8, i8, f32
}
// ---- output
module {
  func.func @f() -> (i8, i8, i8, i8, f32) {
    %c-128_i8 = arith.constant -128 : i8
    %c-1_i8 = arith.constant -1 : i8
    %c0_i8 = arith.constant 0 : i8
    %cst = arith.constant 1.000000e-01 : f64
    %cst_0 = arith.constant 3.000000e+02 : f64
    %0 = arith.divsi %c-128_i8, %c-1_i8 : i8
    %1 = arith.remui %c-128_i8, %c0_i8 : i8
    %2 = arith.shli %c-1_i8, %c-128_i8 : i8
    %3 = arith.fptosi %cst_0 : f64 to i8
    %4 = arith.truncf %cst : f64 to f32
    return %0, %1, %2, %3, %4 : i8, i8, i8, i8, f32
  }
}

// ==== Only the zero that changes no sign is dropped.
func.func @f(%x: f32) -> (f32, f32, f32, f32, f32, f32) {
  %plus = arith.constant 0.0 : f32
  %minus = arith.constant -0.0 : f32
  %0 = arith.addf %x, %plus : f32
  %1 = arith.addf %minus, %x : f32
  %2 = arith.subf %x, %plus : f32
  %3 = arith.subf %x, %minus : f32
  %4 = arith.mulf %x, %plus : f32
  %5 = arith.mulf %x, %plus fastmath<nnan,nsz> : f32
  return %0, %1, %2, %3, %4, %5 : f32, f32, f32, f32, f32, f32
}
// ---- output
module {
  func.func @f(%arg0: f32) -> (f32, f32, f32, f32, f32, f32) {
    %cst = arith.constant 0.000000e+00 : f32
    %cst_0 = arith.constant -0.000000e+00 : f32
    %0 = arith.addf %arg0, %cst : f32
    %1 = arith.subf %arg0, %cst_0 : f32
    %2 = arith.mulf %arg0, %cst : f32
    return %0, %arg0, %arg0, %1, %2, %cst : f32, f32, f32, f32, f32, f32
  }
}

// ==== Poison spreads, but not out of the side of a select that may go unchosen.
func.func @f(%c: i1, %x: i32) -> (i64, i32) {
  %poison = ub.poison : i32
  %sum = arith.addi %x, %poison : i32
  %wide = arith.extsi %sum : i32 to i64
  %chosen = arith.select %c, %sum, %x : i32
  return %wide, %chosen : i64, i32
}
// ---- output
module {
  func.func @f(%arg0: i1, %arg1: i32) -> (i64, i32) {
    %0 = ub.poison : i64
    return %0, %arg1 : i64, i32
  }
}

// ==== Merged constants keep a flag only if they do not wrap.
func.func @f(%x: i8) -> (i8, i8, i8) {
  %large = arith.constant -100 : i8
  %small = arith.constant 3 : i8
  %five = arith.constant 5 : i8
  %0 = arith.addi %x, %large overflow<nsw> : i8
  %1 = arith.addi %0, %large overflow<nsw> : i8
  %2 = arith.addi %x, %small overflow<nsw, nuw> : i8
  %3 = arith.addi %2, %small overflow<nsw, nuw> : i8
  %4 = arith.subi %2, %five overflow<nsw, nuw> : i8
  return %1, %3, %4 : i8, i8, i8
}
// ---- output
module {
  func.func @f(%arg0: i8) -> (i8, i8, i8) {
    %c-2_i8 = arith.constant -2 : i8
    %c6_i8 = arith.constant 6 : i8
    %c56_i8 = arith.constant 56 : i8
    %0 = arith.addi %arg0, %c56_i8 : i8
    %1 = arith.addi %arg0, %c6_i8 overflow<nsw, nuw> : i8
    %2 = arith.addi %arg0, %c-2_i8 overflow<nsw> : i8
    return %0, %1, %2 : i8, i8, i8
  }
}

// ==== A cast and its way back cancel only if no bits are lost between them.
func.func @f(%i: index, %a: i32, %v: vector<2xindex>) -> (index, index, i32, vector<2xindex>) {
  %0 = arith.index_cast %i : index to i8
  %1 = arith.index_cast %0 : i8 to index
  %2 = arith.index_cast %i : index to i64
  %3 = arith.index_cast %2 : i64 to index
  %4 = arith.index_castui %a : i32 to index
  %5 = arith.index_castui %4 : index to i32
  %6 = arith.index_castui %v : vector<2xindex> to vector<2xi32>
  %7 = arith.index_castui %6 : vector<2xi32> to vector<2xindex>
  return %1, %3, %5, %7 : index, index, i32, vector<2xindex>
}
// ---- output
module {
  func.func @f(%arg0: index, %arg1: i32, %arg2: vector<2xindex>) -> (index, index, i32, vector<2xindex>) {
    %0 = arith.index_cast %arg0 : index to i8
    %1 = arith.index_cast %0 : i8 to index
    %2 = arith.index_castui %arg2 : vector<2xindex> to vector<2xi32>
    %3 = arith.index_castui %2 : vector<2xi32> to vector<2xindex>
    return %1, %arg0, %arg1, %3 : index, index, i32, vector<2xindex>
  }
}

// ==== Two roundings do not become one.
func.func @f(%a: i32, %l: i64, %h: f16) -> (f32, f32, f16) {
  %0 = arith.sitofp %a : i32 to f64
  %1 = arith.truncf %0 : f64 to f32
  %2 = arith.sitofp %l : i64 to f64
  %3 = arith.truncf %2 : f64 to f32
  %4 = arith.extf %h : f16 to f64
  %5 = arith.truncf %4 : f64 to f16
  return %1, %3, %5 : f32, f32, f16
}
// ---- output
module {
  func.func @f(%arg0: i32, %arg1: i64, %arg2: f16) -> (f32, f32, f16) {
    %0 = arith.sitofp %arg0 : i32 to f32
    %1 = arith.sitofp %arg1 : i64 to f64
    %2 = arith.truncf %1 : f64 to f32
    return %0, %2, %arg2 : f32, f32, f16
  }
}

// ==== A converted integer is compared as an integer, unless several round to the constant.
func.func @f(%a: i32, %b: i8) -> (i1, i1, i1, i1, i1, i1) {
  %x = arith.sitofp %a : i32 to f32
  %y = arith.uitofp %b : i8 to f32
  %above = arith.constant 4.5 : f32
  %below = arith.constant -4.5 : f32
  %coarse = arith.constant 1.0e9 : f32
  %0 = arith.cmpf olt, %x, %above : f32
  %1 = arith.cmpf ult, %x, %below : f32
  %2 = arith.cmpf oeq, %x, %above : f32
  %3 = arith.cmpf oeq, %x, %coarse : f32
  %4 = arith.cmpf ogt, %y, %below : f32
  %5 = arith.cmpf oge, %y, %above : f32
  return %0, %1, %2, %3, %4, %5 : i1, i1, i1, i1, i1, i1
}
// ---- output
module {
  func.func @f(%arg0: i32, %arg1: i8) -> (i1, i1, i1, i1, i1, i1) {
    %c4_i8 = arith.constant 4 : i8
    %true = arith.constant true
    %false = arith.constant false
    %c-4_i32 = arith.constant -4 : i32
    %c4_i32 = arith.constant 4 : i32
    %cst = arith.constant 1.000000e+09 : f32
    %0 = arith.sitofp %arg0 : i32 to f32
    %1 = arith.cmpi sle, %arg0, %c4_i32 : i32
    %2 = arith.cmpi slt, %arg0, %c-4_i32 : i32
    %3 = arith.cmpf oeq, %0, %cst : f32
    %4 = arith.cmpi ugt, %arg1, %c4_i8 : i8
    return %1, %2, %false, %3, %true, %4 : i1, i1, i1, i1, i1, i1
  }
}

// ==== Comparisons and selects.
func.func @f(%a: i32, %b: i32, %c: i1) -> (i1, i32, i32, i32) {
  %yes = arith.constant true
  %zero = arith.constant 0 : i32
  %one = arith.constant 1 : i32
  %0 = arith.cmpi slt, %one, %a : i32
  %1 = arith.xori %0, %yes : i1
  %2 = arith.cmpi eq, %b, %a : i32
  %3 = arith.select %2, %a, %b : i32
  %4 = arith.xori %c, %yes : i1
  %5 = arith.select %4, %zero, %one : i32
  %6, %carry = arith.addui_extended %a, %b : i32, i1
  return %1, %3, %5, %6 : i1, i32, i32, i32
}
// ---- output
module {
  func.func @f(%arg0: i32, %arg1: i32, %arg2: i1) -> (i1, i32, i32, i32) {
    %c1_i32 = arith.constant 1 : i32
    %0 = arith.cmpi sle, %arg0, %c1_i32 : i32
    %1 = arith.extui %arg2 : i1 to i32
    %2 = arith.addi %arg0, %arg1 : i32
    return %0, %arg1, %1, %2 : i1, i32, i32, i32
  }
}

// ==== Only a division that cannot trap leaves a loop.
// flags: --loop-invariant-code-motion
func.func @f(%n: index, %a: i32, %b: i32) {
  %two = arith.constant 2 : i32
  %minus = arith.constant -1 : i32
  scf.for %i = %n to %n step %n {
    %0 = arith.remui %a, %b : i32
    %1 = arith.floordivsi %a, %b : i32
    %2 = arith.remsi %a, %minus : i32
    %3 = arith.remsi %a, %two : i32
    %4 = arith.divui %a, %minus : i32
  }
  return
}
// ---- output
module {
  func.func @f(%arg0: index, %arg1: i32, %arg2: i32) {
    %c2_i32 = arith.constant 2 : i32
    %c-1_i32 = arith.constant -1 : i32
    %0 = arith.remsi %arg1, %c2_i32 : i32
    %1 = arith.divui %arg1, %c-1_i32 : i32
    scf.for %arg3 = %arg0 to %arg0 step %arg0 {
      %2 = arith.remui %arg1, %arg2 : i32
      %3 = arith.floordivsi %arg1, %arg2 : i32
      %4 = arith.remsi %arg1, %c-1_i32 : i32
    }
    return
  }
}

// ==== Two bitcasts stay if one could not connect their shapes.
// flags: --canonicalize
func.func @f(%m: memref<4xf32>) -> memref<5xf32> {
  %0 = arith.bitcast %m : memref<4xf32> to memref<?xi32>
  %1 = arith.bitcast %0 : memref<?xi32> to memref<5xf32>
  return %1 : memref<5xf32>
}
// ---- output
module {
  func.func @f(%arg0: memref<4xf32>) -> memref<5xf32> {
    %0 = arith.bitcast %arg0 : memref<4xf32> to memref<?xi32>
    %1 = arith.bitcast %0 : memref<?xi32> to memref<5xf32>
    return %1 : memref<5xf32>
  }
}

// ==== A rule that chases a cycle in a graph region gives up, without an error.
%0 = arith.negf %0 : f32
%1 = arith.mulf %0, %0 : f32
"a.use"(%1) : (f32) -> ()
// ---- output
module {
  %0 = arith.negf %0 : f32
  %1 = arith.mulf %0, %0 : f32
  "a.use"(%1) : (f32) -> ()
}
