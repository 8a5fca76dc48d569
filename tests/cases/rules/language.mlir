// ==== A commutative op matches both ways round, and a repeated name is one value.
// flags: --load-pass-plugin=language.rules --language
func.func @f(%a: i32, %b: i32) -> (i32, i32, i32) {
  %d = arith.subi %a, %b : i32
  %0 = arith.muli %d, %b : i32
  %1 = arith.muli %b, %d : i32
  %2 = arith.muli %a, %d : i32
  return %0, %1, %2 : i32, i32, i32
}
// ---- output
module {
  func.func @f(%arg0: i32, %arg1: i32) -> (i32, i32, i32) {
    %0 = arith.subi %arg0, %arg1 : i32
    %1 = "t.commuted"(%arg0, %arg1) : (i32, i32) -> i32
    %2 = "t.commuted"(%arg0, %arg1) : (i32, i32) -> i32
    %3 = arith.muli %arg0, %0 : i32
    return %1, %2, %3 : i32, i32, i32
  }
}

// ==== A match may use an inner result twice, and a constant becomes a splat.
func.func @f(%x: vector<2xf16>) -> vector<2xf16> {
  %n = arith.negf %x : vector<2xf16>
  %r = arith.addf %n, %n : vector<2xf16>
  return %r : vector<2xf16>
}
// ---- output
module {
  func.func @f(%arg0: vector<2xf16>) -> vector<2xf16> {
    %cst = arith.constant dense<-2.000000e+00> : vector<2xf16>
    %0 = arith.mulf %arg0, %cst : vector<2xf16>
    return %0 : vector<2xf16>
  }
}

// ==== 255 is -1 in i8 only, and matches a splat but no other vector.
func.func @f(%a: i8, %b: i16, %v: vector<2xi8>) -> (i8, i16, vector<2xi8>, vector<2xi8>) {
  %c8 = arith.constant -1 : i8
  %c16 = arith.constant -1 : i16
  %splat = arith.constant dense<255> : vector<2xi8>
  %mixed = arith.constant dense<[255, 3]> : vector<2xi8>
  %0 = arith.divui %a, %c8 : i8
  %1 = arith.divui %b, %c16 : i16
  %2 = arith.divui %v, %splat : vector<2xi8>
  %3 = arith.divui %v, %mixed : vector<2xi8>
  return %0, %1, %2, %3 : i8, i16, vector<2xi8>, vector<2xi8>
}
// ---- output
module {
  func.func @f(%arg0: i8, %arg1: i16, %arg2: vector<2xi8>) -> (i8, i16, vector<2xi8>, vector<2xi8>) {
    %c-1_i16 = arith.constant -1 : i16
    %cst = arith.constant dense<[-1, 3]> : vector<2xi8>
    %0 = "t.by_255"(%arg0) : (i8) -> i8
    %1 = arith.divui %arg1, %c-1_i16 : i16
    %2 = "t.by_255"(%arg2) : (vector<2xi8>) -> vector<2xi8>
    %3 = arith.divui %arg2, %cst : vector<2xi8>
    return %0, %1, %2, %3 : i8, i16, vector<2xi8>, vector<2xi8>
  }
}

// ==== Constants are computed, at any width, and the type of a comparison follows from its operands.
func.func @f(%v: vector<4xi16>, %w: i200) -> (vector<4xi16>, i200, i200) {
  %c15 = arith.constant dense<15> : vector<4xi16>
  %c100 = arith.constant 100 : i200
  %c150 = arith.constant 150 : i200
  %0 = arith.shrui %v, %c15 : vector<4xi16>
  %1 = arith.shli %w, %c100 : i200
  %too_wide = arith.shli %w, %c150 : i200
  return %0, %1, %too_wide : vector<4xi16>, i200, i200
}
// ---- output
module {
  func.func @f(%arg0: vector<4xi16>, %arg1: i200) -> (vector<4xi16>, i200, i200) {
    %c1267650600228229401496703205376_i200 = arith.constant 1267650600228229401496703205376 : i200
    %c150_i200 = arith.constant 150 : i200
    %cst = arith.constant dense<0> : vector<4xi16>
    %0 = arith.cmpi slt, %arg0, %cst : vector<4xi16>
    %1 = arith.extui %0 : vector<4xi1> to vector<4xi16>
    %2 = arith.muli %arg1, %c1267650600228229401496703205376_i200 : i200
    %3 = arith.shli %arg1, %c150_i200 : i200
    return %1, %2, %3 : vector<4xi16>, i200, i200
  }
}

// ==== A rule fires only where its types agree and its new ops are valid.
func.func @f(%a: i32, %b: i8, %x: f32, %v: vector<2xi64>) -> (i32, i32, f32, vector<2xi64>) {
  %other = "t.value"() : () -> i32
  %0 = "t.pair"(%a, %other) : (i32, i32) -> i32
  %1 = "t.pair"(%a, %b) : (i32, i8) -> i32
  %2 = "t.pair"(%x, %x) : (f32, f32) -> f32
  %3 = "t.half"(%v) : (vector<2xi64>) -> vector<2xi64>
  return %0, %1, %2, %3 : i32, i32, f32, vector<2xi64>
}
// ---- output
module {
  func.func @f(%arg0: i32, %arg1: i8, %arg2: f32, %arg3: vector<2xi64>) -> (i32, i32, f32, vector<2xi64>) {
    %0 = "t.value"() : () -> i32
    %1 = arith.ori %arg0, %0 : i32
    %2 = "t.pair"(%arg0, %arg1) : (i32, i8) -> i32
    %3 = "t.pair"(%arg2, %arg2) : (f32, f32) -> f32
    %4 = arith.trunci %arg3 : vector<2xi64> to vector<2xi32>
    %5 = arith.extsi %4 : vector<2xi32> to vector<2xi64>
    return %1, %2, %3, %5 : i32, i32, f32, vector<2xi64>
  }
}

// ==== Flags are required and forbidden, and attributes are set.
func.func @f(%a: i32) -> (i32, i32, i32) {
  %c = arith.constant 5 : i32
  %0 = arith.subi %a, %c overflow<nsw> : i32
  %1 = arith.subi %a, %c overflow<nsw, nuw> : i32
  %2 = arith.subi %a, %c : i32
  return %0, %1, %2 : i32, i32, i32
}
// ---- output
module {
  func.func @f(%arg0: i32) -> (i32, i32, i32) {
    %c5_i32 = arith.constant 5 : i32
    %0 = "t.five"(%arg0) {t.count = 6 : i64, t.note = "signed"} : (i32) -> i32
    %1 = arith.subi %arg0, %c5_i32 overflow<nsw, nuw> : i32
    %2 = arith.subi %arg0, %c5_i32 : i32
    return %0, %1, %2 : i32, i32, i32
  }
}

// ==== A load matches across a read, but not across a write, and packs must be equal.
func.func @f(%m: memref<?x?xf32>, %n: memref<f32>, %i: index, %j: index) -> f32 {
  %0 = memref.load %m[%i, %j] : memref<?x?xf32>
  %1 = memref.load %n[] : memref<f32>
  memref.store %0, %m[%i, %j] : memref<?x?xf32>
  %2 = memref.load %m[%i, %j] : memref<?x?xf32>
  "t.clear"(%n) : (memref<f32>) -> ()
  memref.store %2, %m[%i, %j] : memref<?x?xf32>
  %3 = memref.load %m[%j, %i] : memref<?x?xf32>
  memref.store %3, %m[%i, %j] : memref<?x?xf32>
  return %1 : f32
}
// ---- output
module {
  func.func @f(%arg0: memref<?x?xf32>, %arg1: memref<f32>, %arg2: index, %arg3: index) -> f32 {
    %cst = arith.constant 0.000000e+00 : f32
    %0 = memref.load %arg1[] : memref<f32>
    %1 = memref.load %arg0[%arg2, %arg3] : memref<?x?xf32>
    memref.store %cst, %arg1[] : memref<f32>
    memref.store %1, %arg0[%arg2, %arg3] : memref<?x?xf32>
    %2 = memref.load %arg0[%arg3, %arg2] : memref<?x?xf32>
    memref.store %2, %arg0[%arg2, %arg3] : memref<?x?xf32>
    return %0 : f32
  }
}

// ==== Operand groups.
func.func @f(%n: index) -> (memref<?xi8>, memref<?x?xi8>) {
  %0 = memref.alloc(%n) : memref<?xi8>
  %1 = memref.alloc(%n, %n) : memref<?x?xi8>
  return %0, %1 : memref<?xi8>, memref<?x?xi8>
}
// ---- output
module {
  func.func @f(%arg0: index) -> (memref<?xi8>, memref<?x?xi8>) {
    %alloca = memref.alloca(%arg0) : memref<?xi8>
    %alloc = memref.alloc(%arg0, %arg0) : memref<?x?xi8>
    return %alloca, %alloc : memref<?xi8>, memref<?x?xi8>
  }
}

// ==== A result that the root skips must be unused.
func.func @f(%a: i8, %b: i8) -> (i8, i8) {
  %0:2 = "t.wide_product"(%a, %b) : (i8, i8) -> (i8, i8)
  %1:2 = "t.wide_product"(%a, %b) : (i8, i8) -> (i8, i8)
  return %0#0, %1#1 : i8, i8
}
// ---- output
module {
  func.func @f(%arg0: i8, %arg1: i8) -> (i8, i8) {
    %0 = arith.muli %arg0, %arg1 : i8
    %1:2 = "t.wide_product"(%arg0, %arg1) : (i8, i8) -> (i8, i8)
    return %0, %1#1 : i8, i8
  }
}

// ==== Each alternative of a nested fragment matches.
func.func @f(%a: i8, %b: i8) -> (i8, i8, i8) {
  %less = arith.cmpi slt, %a, %b : i8
  %greater = arith.cmpi sgt, %b, %a : i8
  %0 = arith.select %less, %a, %b : i8
  %1 = arith.select %greater, %a, %b : i8
  %2 = arith.select %greater, %b, %a : i8
  return %0, %1, %2 : i8, i8, i8
}
// ---- output
module {
  func.func @f(%arg0: i8, %arg1: i8) -> (i8, i8, i8) {
    %0 = arith.cmpi sgt, %arg1, %arg0 : i8
    %1 = arith.minsi %arg0, %arg1 : i8
    %2 = arith.minsi %arg0, %arg1 : i8
    %3 = arith.select %0, %arg1, %arg0 : i8
    return %1, %2, %3 : i8, i8, i8
  }
}

// ==== The higher priority wins, and then the earlier rule. New ops take the root's location.
// flags: --load-pass-plugin=language.rules --language --mlir-print-debuginfo --mlir-print-local-scope
func.func @f(%a: i8, %b: i16) {
  %0 = "t.contested"(%a) : (i8) -> i8 loc("a.c":1:2)
  %1 = "t.contested"(%b) : (i16) -> i16 loc("a.c":3:4)
  return
}
// ---- output
module {
  func.func @f(%arg0: i8 loc("<stdin>":3:14), %arg1: i16 loc("<stdin>":3:22)) {
    %0 = "t.preferred"(%arg0) : (i8) -> i8 loc("a.c":1:2)
    %1 = "t.earlier"(%arg1) : (i16) -> i16 loc("a.c":3:4)
    return loc("<stdin>":6:3)
  } loc("<stdin>":3:1)
} loc("<stdin>":0:0)

// ==== Rules are switched by name.
// flags: --load-pass-plugin=language.rules '--language=enable-patterns=*er* disable-patterns=earlier,preferred explain=earlier'
func.func @f(%a: i8) {
  %0 = "t.contested"(%a) : (i8) -> i8
  "t.clear"(%a) : (i8) -> ()
  return
}
// ---- output
module {
  func.func @f(%arg0: i8) {
    %0 = "t.later"(%arg0) : (i8) -> i8
    "t.clear"(%arg0) : (i8) -> ()
    return
  }
}

// ==== A misspelt name is an error.
// flags: --load-pass-plugin=language.rules --language=disable-patterns=ealier
func.func private @f()
// ---- errors
<command line>:1:3: error: pass 'language': no rule or pattern is called 'ealier'; did you mean 'earlier'?
--language=disable-patterns=ealier
  ^

// ==== Each kind of miss is explained.
// flags: --load-pass-plugin=language.rules '--language=explain=commute,one-type,wide-constant,low-half,later,earlier disable-patterns=later,earlier' -o /dev/null
func.func @f(%a: i32, %b: i32, %x: f32) -> (i32, i32, i32, i32, i32) {
  %c = arith.constant 3 : i32
  %d = arith.subi %a, %b : i32
  %0 = arith.muli %a, %d : i32
  %1 = arith.muli %a, %b : i32
  %2 = "t.pair"(%x, %x) : (f32, f32) -> f32
  %3 = arith.shli %a, %c : i32
  %4 = arith.shli %a, %b : i32
  %5:2 = "t.wide_product"(%a, %b) : (i32, i32) -> (i32, i32)
  %6 = "t.contested"(%a) : (i32) -> i32
  return %0, %1, %3, %4, %5#1 : i32, i32, i32, i32, i32
}
// ---- errors
<stdin>:6:8: remark: 'commute' did not fire: '%b' would have to stand for two different things
  %0 = arith.muli %a, %d : i32
       ^
<stdin>:7:8: remark: 'commute' did not fire: 'arith.subi(%a, %b)' is not the op that defines the operand
  %1 = arith.muli %a, %b : i32
       ^
<stdin>:8:8: remark: 'one-type' did not fire: 'arith.ori(%a, %b)' would not be valid
  %2 = "t.pair"(%x, %x) : (f32, f32) -> f32
       ^
<stdin>:9:8: remark: 'wide-constant' did not fire: 'C >= 64' is false
  %3 = arith.shli %a, %c : i32
       ^
<stdin>:10:8: remark: 'wide-constant' did not fire: 'const C' meets a value that is not a constant
  %4 = arith.shli %a, %b : i32
       ^
<stdin>:11:10: remark: 'low-half' did not fire: '_' skips a result that is used
  %5:2 = "t.wide_product"(%a, %b) : (i32, i32) -> (i32, i32)
         ^
<stdin>:12:8: remark: 'earlier' did not fire: it is disabled
  %6 = "t.contested"(%a) : (i32) -> i32
       ^
<stdin>:12:8: remark: 'later' did not fire: it is disabled
  %6 = "t.contested"(%a) : (i32) -> i32
       ^
