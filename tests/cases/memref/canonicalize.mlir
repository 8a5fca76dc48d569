// ==== Constant sizes go into the type, and users look through the cast.
// flags: --canonicalize
func.func @f(%n: index) -> (f32, index, index, memref<?xf32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %negative = arith.constant -1 : index
  %m = memref.alloc(%c4, %n) : memref<?x?xf32>
  %x = memref.load %m[%c0, %c0] : memref<?x?xf32>
  %rows = memref.dim %m, %c0 : memref<?x?xf32>
  %columns = memref.dim %m, %c1 : memref<?x?xf32>
  %undefined = memref.alloc(%negative) : memref<?xf32>
  return %x, %rows, %columns, %undefined : f32, index, index, memref<?xf32>
}
// ---- output
module {
  func.func @f(%arg0: index) -> (f32, index, index, memref<?xf32>) {
    %c4 = arith.constant 4 : index
    %c0 = arith.constant 0 : index
    %c-1 = arith.constant -1 : index
    %alloc = memref.alloc(%arg0) : memref<4x?xf32>
    %0 = memref.load %alloc[%c0, %c0] : memref<4x?xf32>
    %alloc_0 = memref.alloc(%c-1) : memref<?xf32>
    return %0, %c4, %arg0, %alloc_0 : f32, index, index, memref<?xf32>
  }
}

// ==== Memory that is never read goes, unless it is stored; what a realloc took is still freed.
func.func @f(%x: f32, %old: memref<2xf32>, %box: memref<memref<f32>>) {
  %unread = memref.alloc() : memref<f32>
  memref.store %x, %unread[] : memref<f32>
  memref.dealloc %unread : memref<f32>
  %escapes = memref.alloc() : memref<f32>
  memref.store %escapes, %box[] : memref<memref<f32>>
  %grown = memref.realloc %old : memref<2xf32> to memref<4xf32>
  memref.dealloc %grown : memref<4xf32>
  return
}
// ---- output
module {
  func.func @f(%arg0: f32, %arg1: memref<2xf32>, %arg2: memref<memref<f32>>) {
    %alloc = memref.alloc() : memref<f32>
    memref.store %alloc, %arg2[] : memref<memref<f32>>
    memref.dealloc %arg1 : memref<2xf32>
    return
  }
}

// ==== Two casts become one only if one cast can do it.
func.func @f(%m: memref<4xf32>) -> (memref<4xf32>, memref<*xf32>, memref<8xf32>) {
  %dynamic = memref.cast %m : memref<4xf32> to memref<?xf32>
  %back = memref.cast %dynamic : memref<?xf32> to memref<4xf32>
  %unranked = memref.cast %dynamic : memref<?xf32> to memref<*xf32>
  %other = memref.cast %dynamic : memref<?xf32> to memref<8xf32>
  return %back, %unranked, %other : memref<4xf32>, memref<*xf32>, memref<8xf32>
}
// ---- output
module {
  func.func @f(%arg0: memref<4xf32>) -> (memref<4xf32>, memref<*xf32>, memref<8xf32>) {
    %cast = memref.cast %arg0 : memref<4xf32> to memref<?xf32>
    %cast_0 = memref.cast %arg0 : memref<4xf32> to memref<*xf32>
    %cast_1 = memref.cast %cast : memref<?xf32> to memref<8xf32>
    return %arg0, %cast_0, %cast_1 : memref<4xf32>, memref<*xf32>, memref<8xf32>
  }
}

// ==== A subview takes in its constants, unless that would put it out of bounds.
!row = memref<?xf32, strided<[1], offset: ?>>
func.func @f(%m: memref<4x6xf32>) -> (!row, !row) {
  %c2 = arith.constant 2 : index
  %c9 = arith.constant 9 : index
  %inside = memref.subview %m[%c2, 0] [1, %c2] [1, 1] : memref<4x6xf32> to !row
  %outside = memref.subview %m[%c9, 0] [1, %c2] [1, 1] : memref<4x6xf32> to !row
  return %inside, %outside : !row, !row
}
// ---- output
module {
  func.func @f(%arg0: memref<4x6xf32>) -> (memref<?xf32, strided<[1], offset: ?>>, memref<?xf32, strided<[1], offset: ?>>) {
    %c2 = arith.constant 2 : index
    %c9 = arith.constant 9 : index
    %subview = memref.subview %arg0[2, 0] [1, 2] [1, 1] : memref<4x6xf32> to memref<2xf32, strided<[1], offset: 12>>
    %cast = memref.cast %subview : memref<2xf32, strided<[1], offset: 12>> to memref<?xf32, strided<[1], offset: ?>>
    %subview_0 = memref.subview %arg0[%c9, 0] [1, %c2] [1, 1] : memref<4x6xf32> to memref<?xf32, strided<[1], offset: ?>>
    return %cast, %subview_0 : memref<?xf32, strided<[1], offset: ?>>, memref<?xf32, strided<[1], offset: ?>>
  }
}

// ==== A reinterpret_cast to its source's own type still sets the strides that the type leaves open.
!open = memref<4xf32, strided<[?]>>
func.func @f(%m: !open, %stride: index) -> (!open, !open) {
  %changed = memref.reinterpret_cast %m to offset: [0], sizes: [4], strides: [%stride] : !open to !open
  %base, %offset, %size, %own = memref.extract_strided_metadata %m : !open -> memref<f32>, index, index, index
  %same = memref.reinterpret_cast %base to offset: [0], sizes: [4], strides: [%own] : memref<f32> to !open
  return %changed, %same : !open, !open
}
// ---- output
module {
  func.func @f(%arg0: memref<4xf32, strided<[?]>>, %arg1: index) -> (memref<4xf32, strided<[?]>>, memref<4xf32, strided<[?]>>) {
    %reinterpret_cast = memref.reinterpret_cast %arg0 to offset: [0], sizes: [4], strides: [%arg1] : memref<4xf32, strided<[?]>> to memref<4xf32, strided<[?]>>
    return %reinterpret_cast, %arg0 : memref<4xf32, strided<[?]>>, memref<4xf32, strided<[?]>>
  }
}

// ==== Two reshapes become one or none, unless the dynamic sizes may be split another way.
func.func @f(%m: memref<2x3x4xf32>, %d: memref<?x?xf32>, %n: index) -> (memref<6x4xf32>, memref<2x3x2x2xf32>, memref<?x?xf32>) {
  %flat = memref.collapse_shape %m [[0, 1, 2]] : memref<2x3x4xf32> into memref<24xf32>
  %coarser = memref.expand_shape %flat [[0, 1]] output_shape [6, 4] : memref<24xf32> into memref<6x4xf32>
  %finer = memref.expand_shape %flat [[0, 1, 2, 3]] output_shape [2, 3, 2, 2] : memref<24xf32> into memref<2x3x2x2xf32>
  %line = memref.collapse_shape %d [[0, 1]] : memref<?x?xf32> into memref<?xf32>
  %square = memref.expand_shape %line [[0, 1]] output_shape [%n, %n] : memref<?xf32> into memref<?x?xf32>
  return %coarser, %finer, %square : memref<6x4xf32>, memref<2x3x2x2xf32>, memref<?x?xf32>
}
// ---- output
module {
  func.func @f(%arg0: memref<2x3x4xf32>, %arg1: memref<?x?xf32>, %arg2: index) -> (memref<6x4xf32>, memref<2x3x2x2xf32>, memref<?x?xf32>) {
    %collapse_shape = memref.collapse_shape %arg0 [[0, 1], [2]] : memref<2x3x4xf32> into memref<6x4xf32>
    %expand_shape = memref.expand_shape %arg0 [[0], [1], [2, 3]] output_shape [2, 3, 2, 2] : memref<2x3x4xf32> into memref<2x3x2x2xf32>
    %collapse_shape_0 = memref.collapse_shape %arg1 [[0, 1]] : memref<?x?xf32> into memref<?xf32>
    %expand_shape_1 = memref.expand_shape %collapse_shape_0 [[0, 1]] output_shape [%arg2, %arg2] : memref<?xf32> into memref<?x?xf32>
    return %collapse_shape, %expand_shape, %expand_shape_1 : memref<6x4xf32>, memref<2x3x2x2xf32>, memref<?x?xf32>
  }
}

// ==== Views and copies that do nothing go.
func.func @f(%m: memref<2x3xf32>, %none: memref<0xf32>, %any: memref<?xf32>) -> memref<2x3xf32> {
  %t = memref.transpose %m (i, j) -> (j, i) : memref<2x3xf32> to memref<3x2xf32, strided<[1, 3]>>
  %u = memref.transpose %t (i, j) -> (j, i) : memref<3x2xf32, strided<[1, 3]>> to memref<2x3xf32>
  %all = memref.subview %u[0, 0] [2, 3] [1, 1] : memref<2x3xf32> to memref<2x3xf32>
  %far = memref.memory_space_cast %all : memref<2x3xf32> to memref<2x3xf32, 1>
  %near = memref.memory_space_cast %far : memref<2x3xf32, 1> to memref<2x3xf32>
  memref.copy %near, %m : memref<2x3xf32> to memref<2x3xf32>
  memref.copy %any, %none : memref<?xf32> to memref<0xf32>
  %wide = memref.assume_alignment %near, 64 : memref<2x3xf32>
  %narrow = memref.assume_alignment %wide, 16 : memref<2x3xf32>
  return %narrow : memref<2x3xf32>
}
// ---- output
module {
  func.func @f(%arg0: memref<2x3xf32>, %arg1: memref<0xf32>, %arg2: memref<?xf32>) -> memref<2x3xf32> {
    %assume_align = memref.assume_alignment %arg0, 64 : memref<2x3xf32>
    return %assume_align : memref<2x3xf32>
  }
}

// ==== A scope that frees stack memory in a loop stays; one that ends the function goes.
func.func @f(%low: index, %high: index) {
  scf.for %i = %low to %high step %low {
    memref.alloca_scope {
      %m = memref.alloca(%i) : memref<?xf32>
      "test.use"(%m) : (memref<?xf32>) -> ()
    }
  }
  memref.alloca_scope {
    %m = memref.alloca() : memref<f32>
    "test.use"(%m) : (memref<f32>) -> ()
  }
  return
}
// ---- output
module {
  func.func @f(%arg0: index, %arg1: index) {
    scf.for %arg2 = %arg0 to %arg1 step %arg0 {
      memref.alloca_scope  {
        %alloca_0 = memref.alloca(%arg2) : memref<?xf32>
        "test.use"(%alloca_0) : (memref<?xf32>) -> ()
      }
    }
    %alloca = memref.alloca() : memref<f32>
    "test.use"(%alloca) : (memref<f32>) -> ()
    return
  }
}

// ==== A reshape reads its shape, so two with a store between them differ.
// flags: --cse
func.func @f(%m: memref<?xf32>, %shape: memref<2xindex>, %n: index) -> (memref<?x?xf32>, memref<?x?xf32>) {
  %before = memref.reshape %m(%shape) : (memref<?xf32>, memref<2xindex>) -> memref<?x?xf32>
  memref.store %n, %shape[%n] : memref<2xindex>
  %after = memref.reshape %m(%shape) : (memref<?xf32>, memref<2xindex>) -> memref<?x?xf32>
  return %before, %after : memref<?x?xf32>, memref<?x?xf32>
}
// ---- output
module {
  func.func @f(%arg0: memref<?xf32>, %arg1: memref<2xindex>, %arg2: index) -> (memref<?x?xf32>, memref<?x?xf32>) {
    %reshape = memref.reshape %arg0(%arg1) : (memref<?xf32>, memref<2xindex>) -> memref<?x?xf32>
    memref.store %arg2, %arg1[%arg2] : memref<2xindex>
    %reshape_0 = memref.reshape %arg0(%arg1) : (memref<?xf32>, memref<2xindex>) -> memref<?x?xf32>
    return %reshape, %reshape_0 : memref<?x?xf32>, memref<?x?xf32>
  }
}

// ==== A small array with constant indices becomes values.
// flags: --sroa --mem2reg
func.func @f(%a: i32, %b: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %m = memref.alloca() : memref<2x2xi32>
  memref.store %a, %m[%c0, %c1] : memref<2x2xi32>
  memref.store %b, %m[%c1, %c0] : memref<2x2xi32>
  %x = memref.load %m[%c0, %c1] : memref<2x2xi32>
  return %x : i32
}
// ---- output
module {
  func.func @f(%arg0: i32, %arg1: i32) -> i32 {
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    return %arg0 : i32
  }
}

// ==== A dim looks through a cast only to a type that has a dimension, and into an output shape.
// flags: --canonicalize
func.func @f(%scalar: memref<f32>, %row: memref<?xf32>, %n: index) -> (index, index) {
  %zero = arith.constant 0 : index
  %any = memref.cast %scalar : memref<f32> to memref<*xf32>
  %0 = memref.dim %any, %n : memref<*xf32>
  %rows = memref.expand_shape %row [[0, 1]] output_shape [%n, 2] : memref<?xf32> into memref<?x2xf32>
  %1 = memref.dim %rows, %zero : memref<?x2xf32>
  return %0, %1 : index, index
}
// ---- output
module {
  func.func @f(%arg0: memref<f32>, %arg1: memref<?xf32>, %arg2: index) -> (index, index) {
    %cast = memref.cast %arg0 : memref<f32> to memref<*xf32>
    %dim = memref.dim %cast, %arg2 : memref<*xf32>
    return %dim, %arg2 : index, index
  }
}

// ==== A scope that has to stay does not hide a value from outside.
func.func @f(%n: index) -> index {
  %0 = memref.alloca_scope -> index {
    "a.allocate"() : () -> ()
    memref.alloca_scope.return %n : index
  }
  "a.later"() : () -> ()
  return %0 : index
}
// ---- output
module {
  func.func @f(%arg0: index) -> index {
    %0 = memref.alloca_scope  -> (index) {
      "a.allocate"() : () -> ()
      memref.alloca_scope.return %arg0 : index
    }
    "a.later"() : () -> ()
    return %arg0 : index
  }
}

// ==== Views that form a cycle have no origin.
%0 = memref.cast %0 : memref<4xf32> to memref<4xf32>
%1 = memref.reinterpret_cast %0 to offset: [0], sizes: [2], strides: [1] : memref<4xf32> to memref<2xf32>
"a.use"(%1) : (memref<2xf32>) -> ()
// ---- output
module {
  %cast = memref.cast %cast : memref<4xf32> to memref<4xf32>
  %reinterpret_cast = memref.reinterpret_cast %cast to offset: [0], sizes: [2], strides: [1] : memref<4xf32> to memref<2xf32>
  "a.use"(%reinterpret_cast) : (memref<2xf32>) -> ()
}
