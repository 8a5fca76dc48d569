// ==== What the verifiers refuse.
// flags: --split-input-file --verify-diagnostics
func.func @f() {
  // expected-error @+1 {{needs 1 sizes}}
  %0 = memref.alloc() : memref<?xf32>
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{alignment}}
  %0 = memref.alloca() {alignment = 3} : memref<f32>
  return
}

// -----

func.func @f(%m: memref<4x6xf32>, %n: index) {
  // expected-error @+1 {{needs 2 indices}}
  %0 = memref.load %m[%n] : memref<4x6xf32>
  return
}

// -----

func.func @f(%m: memref<4x6xf32>, %n: index, %x: f32) {
  // expected-error @+1 {{needs an integer}}
  %0 = memref.atomic_rmw addi %x, %m[%n, %n] : (f32, memref<4x6xf32>) -> f32
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{not a 'memref.global'}}
  %0 = memref.get_global @f : memref<f32>
  return
}

// -----

func.func @f(%m: memref<4x6xf32>) {
  // expected-error @+1 {{cannot cast}}
  %0 = memref.cast %m : memref<4x6xf32> to memref<5x?xf32>
  return
}

// -----

func.func @f(%gaps: memref<4x6xf32, strided<[8, 1]>>) {
  // expected-error @+1 {{cannot cast}}
  %0 = memref.cast %gaps : memref<4x6xf32, strided<[8, 1]>> to memref<4x6xf32>
  return
}

// -----

func.func @f(%m: memref<4x6xf32>) {
  // expected-error @+1 {{nothing but the memory space}}
  %0 = memref.memory_space_cast %m : memref<4x6xf32> to memref<?x6xf32, 1>
  return
}

// -----

func.func @f(%m: memref<4x6xf32>) {
  // expected-error @+1 {{needs the result type 'memref<2x2xf32, strided<[6, 1], offset: 7>>'}}
  %0 = memref.subview %m[1, 1] [2, 2] [1, 1] : memref<4x6xf32> to memref<2x2xf32>
  return
}

// -----

func.func @f(%m: memref<4x6xf32>) {
  // expected-error @+1 {{out of the bounds}}
  %0 = memref.subview %m[0, 0] [1, 4] [1, 2] : memref<4x6xf32> to memref<4xf32, strided<[2]>>
  return
}

// -----

func.func @f(%m: memref<4x6xf32>) {
  // expected-error @+1 {{needs the result type}}
  %0 = memref.reinterpret_cast %m to offset: [1], sizes: [4], strides: [1] : memref<4x6xf32> to memref<4xf32>
  return
}

// -----

func.func @f(%m: memref<4x6xf32>) {
  // expected-error @+1 {{expected a permutation}}
  %0 = memref.transpose %m (i, j) -> (i, i) : memref<4x6xf32> to memref<4x4xf32>
  return
}

// -----

func.func @f(%m: memref<4x6xf32>) {
  // expected-error @+1 {{needs the result type 'memref<6x4xf32, strided<[1, 6]>>'}}
  %0 = memref.transpose %m (i, j) -> (j, i) : memref<4x6xf32> to memref<6x4xf32>
  return
}

// -----

func.func @f(%m: memref<4x6xf32>, %shape: memref<2xindex>) {
  // expected-error @+1 {{exactly 1 sizes}}
  %0 = memref.reshape %m(%shape) : (memref<4x6xf32>, memref<2xindex>) -> memref<24xf32>
  return
}

// -----

func.func @f(%m: memref<4x6xf32>) {
  // expected-error @+1 {{once, in order}}
  %0 = memref.collapse_shape %m [[1, 0]] : memref<4x6xf32> into memref<24xf32>
  return
}

// -----

func.func @f(%gaps: memref<4x6xf32, strided<[8, 1]>>) {
  // expected-error @+1 {{not contiguous}}
  %0 = memref.collapse_shape %gaps [[0, 1]] : memref<4x6xf32, strided<[8, 1]>> into memref<24xf32, strided<[1]>>
  return
}

// -----

func.func @f(%m: memref<4x6xf32>) {
  // expected-error @+1 {{multiply to a size}}
  %0 = memref.expand_shape %m [[0], [1, 2]] output_shape [4, 2, 2] : memref<4x6xf32> into memref<4x2x2xf32>
  return
}

// -----

func.func @f(%m: memref<4x6xf32>) {
  // expected-error @+1 {{2 sizes and 2 strides}}
  %0:4 = memref.extract_strided_metadata %m : memref<4x6xf32> -> memref<f32>, index, index, index
  return
}
