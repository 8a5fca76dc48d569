// ==== Flags and other attributes carry over.
// flags: --convert-arith-to-llvm
func.func @f(%a: i32, %x: f64) {
  %0 = arith.addi %a, %a overflow<nsw> {note} : i32
  %1 = arith.shrsi %a, %a exact : i32
  %2 = arith.mulf %x, %x fastmath<reassoc,nnan> : f64
  %3 = arith.cmpf ule, %x, %x fastmath<ninf> : f64
  %4 = arith.truncf %x downward : f64 to f32
  return
}
// ---- output
module {
  func.func @f(%arg0: i32, %arg1: f64) {
    %0 = llvm.add %arg0, %arg0 overflow<nsw> {note} : i32
    %1 = llvm.ashr exact %arg0, %arg0 : i32
    %2 = llvm.fmul %arg1, %arg1 {fastmathFlags = #llvm.fastmath<nnan, reassoc>} : f64
    %3 = llvm.fcmp "ule" %arg1, %arg1 {fastmathFlags = #llvm.fastmath<ninf>} : f64
    %4 = llvm.intr.experimental.constrained.fptrunc %arg1 downward ignore : f64 to f32
    return
  }
}

// ==== A vector of several dimensions is lowered row by row; a scalar condition serves each row.
func.func @f(%c: i1, %v: vector<2x1x[4]xindex>, %w: vector<2x1x[4]xindex>) -> vector<2x1x[4]xindex> {
  %0 = arith.select %c, %v, %w {note} : vector<2x1x[4]xindex>
  %1, %2 = arith.addui_extended %0, %v : vector<2x1x[4]xindex>, vector<2x1x[4]xi1>
  return %1 : vector<2x1x[4]xindex>
}
// ---- output
module {
  func.func @f(%arg0: i1, %arg1: vector<2x1x[4]xindex>, %arg2: vector<2x1x[4]xindex>) -> vector<2x1x[4]xindex> {
    %0 = builtin.unrealized_conversion_cast %arg2 : vector<2x1x[4]xindex> to !llvm.array<2 x array<1 x vector<[4]xi64>>>
    %1 = builtin.unrealized_conversion_cast %arg1 : vector<2x1x[4]xindex> to !llvm.array<2 x array<1 x vector<[4]xi64>>>
    %2 = llvm.mlir.poison : !llvm.array<2 x array<1 x vector<[4]xi64>>>
    %3 = llvm.extractvalue %1[0, 0] : !llvm.array<2 x array<1 x vector<[4]xi64>>> 
    %4 = llvm.extractvalue %0[0, 0] : !llvm.array<2 x array<1 x vector<[4]xi64>>> 
    %5 = llvm.select %arg0, %3, %4 {note} : i1, vector<[4]xi64>
    %6 = llvm.insertvalue %5, %2[0, 0] : !llvm.array<2 x array<1 x vector<[4]xi64>>> 
    %7 = llvm.extractvalue %1[1, 0] : !llvm.array<2 x array<1 x vector<[4]xi64>>> 
    %8 = llvm.extractvalue %0[1, 0] : !llvm.array<2 x array<1 x vector<[4]xi64>>> 
    %9 = llvm.select %arg0, %7, %8 {note} : i1, vector<[4]xi64>
    %10 = llvm.insertvalue %9, %6[1, 0] : !llvm.array<2 x array<1 x vector<[4]xi64>>> 
    %11 = llvm.mlir.poison : !llvm.array<2 x array<1 x vector<[4]xi64>>>
    %12 = llvm.mlir.poison : !llvm.array<2 x array<1 x vector<[4]xi1>>>
    %13 = llvm.extractvalue %10[0, 0] : !llvm.array<2 x array<1 x vector<[4]xi64>>> 
    %14 = llvm.extractvalue %1[0, 0] : !llvm.array<2 x array<1 x vector<[4]xi64>>> 
    %15 = "llvm.intr.uadd.with.overflow"(%13, %14) : (vector<[4]xi64>, vector<[4]xi64>) -> !llvm.struct<(vector<[4]xi64>, vector<[4]xi1>)>
    %16 = llvm.extractvalue %15[0] : !llvm.struct<(vector<[4]xi64>, vector<[4]xi1>)> 
    %17 = llvm.extractvalue %15[1] : !llvm.struct<(vector<[4]xi64>, vector<[4]xi1>)> 
    %18 = llvm.insertvalue %16, %11[0, 0] : !llvm.array<2 x array<1 x vector<[4]xi64>>> 
    %19 = llvm.insertvalue %17, %12[0, 0] : !llvm.array<2 x array<1 x vector<[4]xi1>>> 
    %20 = llvm.extractvalue %10[1, 0] : !llvm.array<2 x array<1 x vector<[4]xi64>>> 
    %21 = llvm.extractvalue %1[1, 0] : !llvm.array<2 x array<1 x vector<[4]xi64>>> 
    %22 = "llvm.intr.uadd.with.overflow"(%20, %21) : (vector<[4]xi64>, vector<[4]xi64>) -> !llvm.struct<(vector<[4]xi64>, vector<[4]xi1>)>
    %23 = llvm.extractvalue %22[0] : !llvm.struct<(vector<[4]xi64>, vector<[4]xi1>)> 
    %24 = llvm.extractvalue %22[1] : !llvm.struct<(vector<[4]xi64>, vector<[4]xi1>)> 
    %25 = llvm.insertvalue %23, %18[1, 0] : !llvm.array<2 x array<1 x vector<[4]xi64>>> 
    %26 = llvm.insertvalue %24, %19[1, 0] : !llvm.array<2 x array<1 x vector<[4]xi1>>> 
    %27 = builtin.unrealized_conversion_cast %25 : !llvm.array<2 x array<1 x vector<[4]xi64>>> to vector<2x1x[4]xindex>
    return %27 : vector<2x1x[4]xindex>
  }
}

// ==== A vector with too many rows is left alone.
func.func @f(%v: vector<1000000x1000000x4xf32>) {
  %0 = arith.negf %v : vector<1000000x1000000x4xf32>
  return
}
// ---- output
module {
  func.func @f(%arg0: vector<1000000x1000000x4xf32>) {
    %0 = arith.negf %arg0 : vector<1000000x1000000x4xf32>
    return
  }
}

// ==== LLVM holds small floats as integers, so they can be moved but not added.
func.func @f(%c: i1, %x: f8E5M2, %y: f8E5M2, %t: tensor<4xi32>) -> i8 {
  %0 = arith.addf %x, %y : f8E5M2
  %1 = arith.select %c, %0, %y : f8E5M2
  %2 = arith.bitcast %1 : f8E5M2 to i8
  %3 = arith.addi %t, %t : tensor<4xi32>
  return %2 : i8
}
// ---- output
module {
  func.func @f(%arg0: i1, %arg1: f8E5M2, %arg2: f8E5M2, %arg3: tensor<4xi32>) -> i8 {
    %0 = builtin.unrealized_conversion_cast %arg2 : f8E5M2 to i8
    %1 = arith.addf %arg1, %arg2 : f8E5M2
    %2 = builtin.unrealized_conversion_cast %1 : f8E5M2 to i8
    %3 = llvm.select %arg0, %2, %0 : i1, i8
    %4 = arith.addi %arg3, %arg3 : tensor<4xi32>
    return %3 : i8
  }
}

// ==== The width of an index decides what a cast does.
// flags: --convert-arith-to-llvm=index-bitwidth=32 --convert-index-to-llvm=index-bitwidth=32
func.func @f(%a: i32) -> i64 {
  %0 = arith.index_cast %a : i32 to index
  %1 = index.sizeof
  %2 = index.add %0, %1
  %3 = arith.index_castui %2 : index to i64
  return %3 : i64
}
// ---- output
module {
  func.func @f(%arg0: i32) -> i64 {
    %0 = llvm.mlir.constant(32 : i32) : i32
    %1 = llvm.add %arg0, %0 : i32
    %2 = llvm.zext %1 : i32 to i64
    return %2 : i64
  }
}

// ==== Scaled conversions are expanded, and the conversions of a format only if asked for.
// flags: --arith-expand
func.func @f(%v: vector<2xf16>, %s: vector<2xf8E8M0FNU>, %x: f32, %b: bf16) {
  %0 = arith.scaling_extf %v, %s fastmath<nnan> : vector<2xf16>, vector<2xf8E8M0FNU> to vector<2xf32>
  %1 = arith.scaling_truncf %x, %x upward : f32, f32 to f16
  %2 = arith.extf %b : bf16 to f32
  return
}
// ---- output
module {
  func.func @f(%arg0: vector<2xf16>, %arg1: vector<2xf8E8M0FNU>, %arg2: f32, %arg3: bf16) {
    %0 = arith.extf %arg0 fastmath<nnan> : vector<2xf16> to vector<2xf32>
    %1 = arith.extf %arg1 fastmath<nnan> : vector<2xf8E8M0FNU> to vector<2xf32>
    %2 = arith.mulf %0, %1 fastmath<nnan> : vector<2xf32>
    %3 = arith.truncf %arg2 : f32 to f8E8M0FNU
    %4 = arith.extf %3 : f8E8M0FNU to f32
    %5 = arith.divf %arg2, %4 : f32
    %6 = arith.truncf %5 upward : f32 to f16
    %7 = arith.extf %arg3 : bf16 to f32
    return
  }
}

// ==== A conversion with a rounding mode is not expanded.
// flags: --arith-expand=include-bf16
func.func @f(%x: f32, %b: vector<2xbf16>) {
  %0 = arith.truncf %x upward : f32 to bf16
  %1 = arith.extf %b : vector<2xbf16> to vector<2xf32>
  return
}
// ---- output
module {
  func.func @f(%arg0: f32, %arg1: vector<2xbf16>) {
    %0 = arith.truncf %arg0 upward : f32 to bf16
    %1 = arith.bitcast %arg1 : vector<2xbf16> to vector<2xi16>
    %2 = arith.extui %1 : vector<2xi16> to vector<2xi32>
    %cst = arith.constant dense<16> : vector<2xi32>
    %3 = arith.shli %2, %cst : vector<2xi32>
    %4 = arith.bitcast %3 : vector<2xi32> to vector<2xf32>
    return
  }
}
