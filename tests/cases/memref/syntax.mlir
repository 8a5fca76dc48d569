// ==== Every op is read and written as mlir-opt writes it.
module {
  memref.global "private" constant @table : memref<2xi32> = dense<[1, 2]> {alignment = 64 : i64}
  memref.global @scratch : memref<4x4xf32> = uninitialized
  memref.global @elsewhere : memref<i8>
  func.func @memory(%arg0: index, %arg1: f32) {
    %alloc = memref.alloc(%arg0) {alignment = 32 : i64} : memref<?xf32>
    %alloca = memref.alloca(%arg0)[%arg0] : memref<?xf32, strided<[1], offset: ?>>
    %0 = memref.realloc %alloc : memref<?xf32> to memref<8xf32>
    %1 = memref.realloc %0(%arg0) : memref<8xf32> to memref<?xf32>
    %2 = memref.get_global @table : memref<2xi32>
    %3 = memref.alloca_scope  -> (f32) {
      memref.alloca_scope.return %arg1 : f32
    }
    memref.alloca_scope  {
    }
    memref.dealloc %1 : memref<?xf32>
    return
  }
  func.func @access(%arg0: memref<8xf32>, %arg1: memref<8xf32, 1>, %arg2: memref<1xi32>, %arg3: index) {
    %0 = memref.load %arg0[%arg3] {nontemporal = true} : memref<8xf32>
    memref.store %0, %arg0[%arg3] {alignment = 4 : i64} : memref<8xf32>
    memref.copy %arg0, %arg1 : memref<8xf32> to memref<8xf32, 1>
    memref.prefetch %arg0[%arg3], write, locality<2>, instr : memref<8xf32>
    %1 = memref.atomic_rmw maxnumf %0, %arg0[%arg3] : (f32, memref<8xf32>) -> f32
    %2 = memref.generic_atomic_rmw %arg0[%arg3] : memref<8xf32> {
    ^bb0(%arg4: f32):
      memref.atomic_yield %arg4 : f32
    }
    memref.dma_start %arg0[%arg3], %arg1[%arg3], %arg3, %arg2[%arg3], %arg3, %arg3 : memref<8xf32>, memref<8xf32, 1>, memref<1xi32>
    memref.dma_wait %arg2[%arg3], %arg3 : memref<1xi32>
    return
  }
  func.func @views(%arg0: memref<4x6xf32>, %arg1: memref<64xi8>, %arg2: memref<1xindex>, %arg3: index) {
    %cast = memref.cast %arg0 : memref<4x6xf32> to memref<*xf32>
    %memspacecast = memref.memory_space_cast %arg0 : memref<4x6xf32> to memref<4x6xf32, 3>
    %subview = memref.subview %arg0[%arg3, 1] [1, 3] [1, 2] : memref<4x6xf32> to memref<3xf32, strided<[2], offset: ?>>
    %reinterpret_cast = memref.reinterpret_cast %cast to offset: [2], sizes: [%arg3], strides: [3] : memref<*xf32> to memref<?xf32, strided<[3], offset: 2>>
    %view = memref.view %arg1[%arg3][%arg3] : memref<64xi8> to memref<?x2xf32>
    %transpose = memref.transpose %arg0 (d0, d1) -> (d1, d0) : memref<4x6xf32> to memref<6x4xf32, strided<[1, 6]>>
    %reshape = memref.reshape %arg0(%arg2) : (memref<4x6xf32>, memref<1xindex>) -> memref<24xf32>
    %expand_shape = memref.expand_shape %view [[0, 1], [2]] output_shape [%arg3, 2, 2] : memref<?x2xf32> into memref<?x2x2xf32>
    %collapse_shape = memref.collapse_shape %arg0 [[0, 1]] : memref<4x6xf32> into memref<24xf32>
    %assume_align = memref.assume_alignment %arg0, 16 : memref<4x6xf32>
    %0:2 = memref.distinct_objects %arg0, %arg1 : memref<4x6xf32>, memref<64xi8>
    %1 = memref.rank %cast : memref<*xf32>
    %dim = memref.dim %cast, %arg3 : memref<*xf32>
    %intptr = memref.extract_aligned_pointer_as_index %arg0 : memref<4x6xf32> -> index
    %base_buffer, %offset, %sizes:2, %strides:2 = memref.extract_strided_metadata %arg0 : memref<4x6xf32> -> memref<f32>, index, index, index, index, index
    return
  }
}
// ---- same

// ==== The sizes of groups may have their older name, and be left out if there are no operands.
// flags:
func.func @f(%n: index) {
  %0 = "memref.alloc"(%n) {operand_segment_sizes = array<i32: 1, 0>} : (index) -> memref<?xf32>
  %1 = "memref.alloc"() : () -> memref<f32>
  %2 = "memref.alloc"() <{alignment = 8}> : () -> memref<f32>
  return
}
// ---- output
module {
  func.func @f(%arg0: index) {
    %alloc = memref.alloc(%arg0) : memref<?xf32>
    %alloc_0 = memref.alloc() : memref<f32>
    %alloc_1 = memref.alloc() {alignment = 8 : i64} : memref<f32>
    return
  }
}
