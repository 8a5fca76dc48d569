// ==== What the type says is not read from the descriptor, and a stride may be negative.
// flags: --finalize-memref-to-llvm
func.func @f(%m: memref<?x4xf32, strided<[?, -1], offset: 3>>, %i: index) -> f32 {
  %x = memref.load %m[%i, %i] {nontemporal = true, alignment = 4} : memref<?x4xf32, strided<[?, -1], offset: 3>>
  return %x : f32
}
// ---- output
module {
  func.func @f(%arg0: memref<?x4xf32, strided<[?, -1], offset: 3>>, %arg1: index) -> f32 {
    %0 = builtin.unrealized_conversion_cast %arg1 : index to i64
    %1 = builtin.unrealized_conversion_cast %arg0 : memref<?x4xf32, strided<[?, -1], offset: 3>> to !llvm.struct<(ptr, ptr, i64, array<2 x i64>, array<2 x i64>)>
    %2 = llvm.extractvalue %1[1] : !llvm.struct<(ptr, ptr, i64, array<2 x i64>, array<2 x i64>)> 
    %3 = llvm.extractvalue %1[4, 0] : !llvm.struct<(ptr, ptr, i64, array<2 x i64>, array<2 x i64>)> 
    %4 = llvm.mul %0, %3 : i64
    %5 = llvm.mlir.constant(3 : index) : i64
    %6 = llvm.add %5, %4 : i64
    %7 = llvm.mlir.constant(-1 : index) : i64
    %8 = llvm.mul %0, %7 : i64
    %9 = llvm.add %6, %8 : i64
    %10 = llvm.getelementptr inbounds %2[%9] : (!llvm.ptr, i64) -> !llvm.ptr, f32
    %11 = llvm.load %10 {alignment = 4 : i64, nontemporal} : !llvm.ptr -> f32
    return %11 : f32
  }
}

// ==== A global that is only declared is external, and one with gaps stays with its users.
memref.global "private" @declared : memref<2xi32>
memref.global "private" constant @scalar : memref<i32, 1> = dense<7>
memref.global @gaps : memref<2xi32, strided<[3]>> = dense<[1, 2]>
func.func @f() {
  %0 = memref.get_global @gaps : memref<2xi32, strided<[3]>>
  return
}
// ---- output
module {
  llvm.mlir.global external @declared() {addr_space = 0 : i32} : !llvm.array<2 x i32>
  llvm.mlir.global private constant @scalar(7 : i32) {addr_space = 1 : i32} : i32
  memref.global @gaps : memref<2xi32, strided<[3]>> = dense<[1, 2]>
  func.func @f() {
    %0 = memref.get_global @gaps : memref<2xi32, strided<[3]>>
    return
  }
}

// ==== The options choose the allocator and the width of an index.
// flags: '--finalize-memref-to-llvm=index-bitwidth=32 use-aligned-alloc use-generic-functions'
func.func @f() {
  %0 = memref.alloc() : memref<vector<8xf64>>
  memref.dealloc %0 : memref<vector<8xf64>>
  return
}
// ---- output
module {
  llvm.func @_mlir_memref_to_llvm_free(!llvm.ptr)
  llvm.func @_mlir_memref_to_llvm_aligned_alloc(i32, i32) -> !llvm.ptr
  func.func @f() {
    %0 = llvm.mlir.zero : !llvm.ptr
    %1 = llvm.getelementptr %0[1] : (!llvm.ptr) -> !llvm.ptr, vector<8xf64>
    %2 = llvm.ptrtoint %1 : !llvm.ptr to i32
    %3 = llvm.mlir.constant(64 : index) : i32
    %4 = llvm.mlir.constant(63 : index) : i32
    %5 = llvm.add %2, %4 : i32
    %6 = llvm.mlir.constant(-64 : index) : i32
    %7 = llvm.and %5, %6 : i32
    %8 = llvm.call @_mlir_memref_to_llvm_aligned_alloc(%3, %7) : (i32, i32) -> !llvm.ptr
    %9 = llvm.mlir.poison : !llvm.struct<(ptr, ptr, i32)>
    %10 = llvm.insertvalue %8, %9[0] : !llvm.struct<(ptr, ptr, i32)> 
    %11 = llvm.insertvalue %8, %10[1] : !llvm.struct<(ptr, ptr, i32)> 
    %12 = llvm.mlir.constant(0 : index) : i32
    %13 = llvm.insertvalue %12, %11[2] : !llvm.struct<(ptr, ptr, i32)> 
    %14 = llvm.extractvalue %13[0] : !llvm.struct<(ptr, ptr, i32)> 
    llvm.call @_mlir_memref_to_llvm_free(%14) : (!llvm.ptr) -> ()
    return
  }
}

// ==== What needs branches stays in a region of one block.
// flags: --convert-cf-to-llvm --finalize-memref-to-llvm
module {
  func.func @f(%arg0: i1, %arg1: memref<f32>, %arg2: f32, %arg3: memref<?xindex>) {
    scf.if %arg0 {
      cf.assert %arg0, "no"
      %0 = memref.atomic_rmw mulf %arg2, %arg1[] : (f32, memref<f32>) -> f32
      %reshape = memref.reshape %arg1(%arg3) : (memref<f32>, memref<?xindex>) -> memref<*xf32>
    }
    return
  }
}
// ---- same

// ==== A bare pointer that is returned points to the data. Vectors are aligned as their loads assume.
// flags: --finalize-memref-to-llvm --convert-func-to-llvm --reconcile-unrealized-casts --canonicalize
memref.global @table : memref<vector<4xf32>> {alignment = 4}
func.func @f() -> memref<vector<4xf32>> attributes {llvm.bareptr} {
  %table = memref.get_global @table : memref<vector<4xf32>>
  return %table : memref<vector<4xf32>>
}
// ---- output
module {
  llvm.mlir.global external @table() {addr_space = 0 : i32, alignment = 16 : i64} : vector<4xf32>
  llvm.func @f() -> !llvm.ptr attributes {llvm.bareptr} {
    %0 = llvm.mlir.addressof @table : !llvm.ptr
    llvm.return %0 : !llvm.ptr
  }
}
