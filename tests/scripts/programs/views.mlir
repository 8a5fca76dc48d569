func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %c4 = arith.constant 4 : index
  %back = arith.constant -2 : index
  %m = call @table(%c3, %c4) : (index, index) -> memref<?x?xi32>

  // prints: 13, 11, 23, 21,
  %part = memref.subview %m[%c1, %c3] [%c2, %c2] [1, %back] : memref<?x?xi32> to !any
  %0 = memref.cast %part : !any to memref<*xi32>
  call @show(%0) : (memref<*xi32>) -> ()

  // prints: 13, 23, 11, 21,
  %turned = memref.transpose %part (i, j) -> (j, i) : !any to !any
  %1 = memref.cast %turned : !any to memref<*xi32>
  call @show(%1) : (memref<*xi32>) -> ()

  // A column, without its second dimension and then with a new first one.
  // prints: 2, 12, 22,
  %column = memref.subview %m[0, 2] [%c3, 1] [1, 1] : memref<?x?xi32> to memref<?xi32, strided<[?], offset: 2>>
  %row = memref.expand_shape %column [[0, 1]] output_shape [1, %c3] : memref<?xi32, strided<[?], offset: 2>> into memref<1x?xi32, strided<[?, ?], offset: 2>>
  %2 = memref.cast %row : memref<1x?xi32, strided<[?, ?], offset: 2>> to memref<*xi32>
  call @show(%2) : (memref<*xi32>) -> ()

  // prints: 3, 10, 21, 22,
  %line = memref.collapse_shape %m [[0, 1]] : memref<?x?xi32> into memref<?xi32>
  %halves = memref.expand_shape %line [[0, 1]] output_shape [%c2, 6] : memref<?xi32> into memref<?x6xi32>
  %middle = memref.subview %halves[0, 3] [2, 2] [1, 1] : memref<?x6xi32> to memref<2x2xi32, strided<[6, 1], offset: 3>>
  %3 = memref.cast %middle : memref<2x2xi32, strided<[6, 1], offset: 3>> to memref<*xi32>
  call @show(%3) : (memref<*xi32>) -> ()

  // prints: 7, 2, 4, -2,
  %base, %offset, %sizes:2, %strides:2 = memref.extract_strided_metadata %part : !any -> memref<i32>, index, index, index, index, index
  call @number(%offset) : (index) -> ()
  call @number(%sizes#1) : (index) -> ()
  call @number(%strides#0) : (index) -> ()
  call @number(%strides#1) : (index) -> ()
  call @printNewline() : () -> ()

  // The diagonal, counted from the allocation and not from the view that it is made of.
  // prints: 0, 11, 22,
  %diagonal = memref.reinterpret_cast %0 to offset: [%c0], sizes: [1, %c3], strides: [1, 5] : memref<*xi32> to memref<1x?xi32, strided<[1, 5], offset: ?>>
  %4 = memref.cast %diagonal : memref<1x?xi32, strided<[1, 5], offset: ?>> to memref<*xi32>
  call @show(%4) : (memref<*xi32>) -> ()

  // prints: 0, 1, 2, 3, 10, 11,
  // prints: 0, 1, 2, 3, 10, 11,
  // prints: 2, 2, 3, 2, 3,
  %shape = memref.alloca() : memref<2xindex>
  memref.store %c2, %shape[%c0] : memref<2xindex>
  memref.store %c3, %shape[%c1] : memref<2xindex>
  %six = memref.reinterpret_cast %m to offset: [0], sizes: [6], strides: [1] : memref<?x?xi32> to memref<6xi32>
  %ranked = memref.reshape %six(%shape) : (memref<6xi32>, memref<2xindex>) -> memref<?x?xi32>
  %5 = memref.cast %ranked : memref<?x?xi32> to memref<*xi32>
  call @show(%5) : (memref<*xi32>) -> ()
  %far = memref.memory_space_cast %5 : memref<*xi32> to memref<*xi32, 1>
  %near = memref.memory_space_cast %far : memref<*xi32, 1> to memref<*xi32>
  call @show(%near) : (memref<*xi32>) -> ()
  %rank = memref.rank %near : memref<*xi32>
  call @number(%rank) : (index) -> ()
  scf.for %i = %c0 to %rank step %c1 {
    %size = memref.dim %near, %i : memref<*xi32>
    func.call @number(%size) : (index) -> ()
  }
  scf.for %i = %c0 to %rank step %c1 {
    %size = memref.dim %ranked, %i : memref<?x?xi32>
    func.call @number(%size) : (index) -> ()
  }
  call @printNewline() : () -> ()
  memref.dealloc %m : memref<?x?xi32>
  return
}
