// What mlir-opt 22 lowers wrongly, or not at all.
func.func @join(%m: !any) -> memref<?xi32, strided<[?], offset: ?>> {
  %line = memref.collapse_shape %m [[0, 1]] : !any into memref<?xi32, strided<[?], offset: ?>>
  return %line : memref<?xi32, strided<[?], offset: ?>>
}

func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index

  // The stride of a dimension of size 1 means nothing.
  // prints: 21,
  %m = call @table(%c3, %c3) : (index, index) -> memref<?x?xi32>
  %column = memref.subview %m[%c0, %c1] [%c3, %c1] [%c1, %c1] : memref<?x?xi32> to !any
  %line = call @join(%column) : (!any) -> memref<?xi32, strided<[?], offset: ?>>
  %x = memref.load %line[%c2] : memref<?xi32, strided<[?], offset: ?>>
  call @word(%x) : (i32) -> ()
  call @printNewline() : () -> ()

  // The rank of a reshape may be known only at run time.
  // prints: 0, 1, 2,
  %shape = memref.alloca(%c2) : memref<?xindex>
  memref.store %c3, %shape[%c0] : memref<?xindex>
  memref.store %c1, %shape[%c1] : memref<?xindex>
  %row = memref.reinterpret_cast %m to offset: [0], sizes: [3], strides: [1] : memref<?x?xi32> to memref<3xi32>
  %unranked = memref.reshape %row(%shape) : (memref<3xi32>, memref<?xindex>) -> memref<*xi32>
  call @show(%unranked) : (memref<*xi32>) -> ()
  memref.dealloc %m : memref<?x?xi32>

  // A case is not taken for a number that only has the same low 32 bits.
  // prints: 2,
  %large = arith.constant 4294967297 : index
  %chosen = scf.index_switch %large -> index
  case 1 { scf.yield %c1 : index }
  default { scf.yield %c2 : index }
  call @number(%chosen) : (index) -> ()
  call @printNewline() : () -> ()

  // Floats are exchanged as bits.
  // prints: 18,
  %three = arith.constant 3.0 : f32
  %cell = memref.alloca() : memref<f32>
  memref.store %three, %cell[] : memref<f32>
  %0 = memref.atomic_rmw mulf %three, %cell[] : (f32, memref<f32>) -> f32
  %1 = memref.generic_atomic_rmw %cell[] : memref<f32> {
  ^bb0(%old: f32):
    %new = arith.addf %old, %old : f32
    memref.atomic_yield %new : f32
  }
  %product = memref.load %cell[] : memref<f32>
  %whole = arith.fptosi %product : f32 to i32
  call @word(%whole) : (i32) -> ()
  call @printNewline() : () -> ()
  return
}
