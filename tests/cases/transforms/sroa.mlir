// ==== Only the elements that are used get a slot, and a varying index prevents the split.
// flags: --sroa
func.func @f(%x: i32, %i: index) -> (i32, i32) {
  %one = arith.constant 1 : index
  %fixed = memref.alloca() : memref<2x3xi32>
  %varying = memref.alloca() : memref<2xi32>
  memref.store %x, %fixed[%one, %one] : memref<2x3xi32>
  %0 = memref.load %fixed[%one, %one] : memref<2x3xi32>
  %1 = memref.load %varying[%i] : memref<2xi32>
  return %0, %1 : i32, i32
}
// ---- output
module {
  func.func @f(%arg0: i32, %arg1: index) -> (i32, i32) {
    %c1 = arith.constant 1 : index
    %alloca = memref.alloca() : memref<i32>
    %alloca_0 = memref.alloca() : memref<2xi32>
    memref.store %arg0, %alloca[] : memref<i32>
    %0 = memref.load %alloca[] : memref<i32>
    %1 = memref.load %alloca_0[%arg1] : memref<2xi32>
    return %0, %1 : i32, i32
  }
}

// ==== Nested structs are split to their leaves, which mem2reg then promotes.
// flags: --sroa --mem2reg
llvm.func @f(%x: f32) -> f32 {
  %one = llvm.mlir.constant(1 : i32) : i32
  %s = llvm.alloca %one x !llvm.struct<(i64, array<2 x f32>)> : (i32) -> !llvm.ptr
  %p = llvm.getelementptr %s[0, 1, 1] : (!llvm.ptr) -> !llvm.ptr, !llvm.struct<(i64, array<2 x f32>)>
  llvm.store %x, %p : f32, !llvm.ptr
  %0 = llvm.load %p : !llvm.ptr -> f32
  llvm.return %0 : f32
}
// ---- output
module {
  llvm.func @f(%arg0: f32) -> f32 {
    %0 = llvm.mlir.constant(1 : i32) : i32
    llvm.return %arg0 : f32
  }
}

// ==== An access that runs past its field prevents the split.
// flags: --sroa
llvm.func @f() -> i64 {
  %one = llvm.mlir.constant(1 : i32) : i32
  %s = llvm.alloca %one x !llvm.struct<(i32, i32, i32)> : (i32) -> !llvm.ptr
  %p = llvm.getelementptr %s[0, 1] : (!llvm.ptr) -> !llvm.ptr, !llvm.struct<(i32, i32, i32)>
  %0 = llvm.load %p : !llvm.ptr -> i64
  llvm.return %0 : i64
}
// ---- output
module {
  llvm.func @f() -> i64 {
    %0 = llvm.mlir.constant(1 : i32) : i32
    %1 = llvm.alloca %0 x !llvm.struct<(i32, i32, i32)> : (i32) -> !llvm.ptr
    %2 = llvm.getelementptr %1[0, 1] : (!llvm.ptr) -> !llvm.ptr, !llvm.struct<(i32, i32, i32)>
    %3 = llvm.load %2 : !llvm.ptr -> i64
    llvm.return %3 : i64
  }
}
