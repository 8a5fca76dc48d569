// ==== Scalars, in every width and format.
"t.integers"() {a = () -> (i0, i1, i64, i129, i16777215, si8, ui1, index, none)} : () -> ()
"t.floats"() {a = (f16, bf16, tf32, f32, f64, f80, f128) -> ()} : () -> ()
"t.small"() {a = tuple<f8E5M2, f8E4M3, f8E3M4, f8E4M3FN, f8E5M2FNUZ, f8E4M3FNUZ>} : () -> ()
"t.smaller"() {a = tuple<f8E4M3B11FNUZ, f8E8M0FNU, f6E2M3FN, f6E3M2FN, f4E2M1FN>} : () -> ()
// ---- output
module {
  "t.integers"() {a = () -> (i0, i1, i64, i129, i16777215, si8, ui1, index, none)} : () -> ()
  "t.floats"() {a = (f16, bf16, tf32, f32, f64, f80, f128) -> ()} : () -> ()
  "t.small"() {a = tuple<f8E5M2, f8E4M3, f8E3M4, f8E4M3FN, f8E5M2FNUZ, f8E4M3FNUZ>} : () -> ()
  "t.smaller"() {a = tuple<f8E4M3B11FNUZ, f8E8M0FNU, f6E2M3FN, f6E3M2FN, f4E2M1FN>} : () -> ()
}

// ==== Shapes may have spaces, and 0xf32 is not a hexadecimal number.
"t.a"() {a = [tensor<0xf32>, tensor< 2 x ? x0 x complex<f16> >, tensor<*xi1>, tensor<f32>]} : () -> ()
"t.a"() {a = [vector<f32>, vector<2x[ 4 ]xindex>, tensor<2xvector<3xi8>, "encoding">]} : () -> ()
// ---- output
module {
  "t.a"() {a = [tensor<0xf32>, tensor<2x?x0xcomplex<f16>>, tensor<*xi1>, tensor<f32>]} : () -> ()
  "t.a"() {a = [vector<f32>, vector<2x[4]xindex>, tensor<2xvector<3xi8>, "encoding">]} : () -> ()
}

// ==== A function type that is the only result needs parentheses.
"t.a"() {a = [() -> (i32), (i1) -> (() -> ()), ((i1) -> i1) -> (i1, i1), tuple<>]} : () -> ()
// ---- output
module {
  "t.a"() {a = [() -> i32, (i1) -> (() -> ()), ((i1) -> i1) -> (i1, i1), tuple<>]} : () -> ()
}

// ==== The identity layout and memory space 0 are the defaults.
"t.a"() {a = [memref<2x3xf32, affine_map<(i, j) -> (i, j)>, 0>, memref<*xf32, 0 : i8>]} : () -> ()
"t.a"() {a = [memref<2xf32, strided<[1], offset: 0>, 1>, memref<?xf32, strided<[?], offset: -4>>]} : () -> ()
"t.a"() {a = [memref<f32, "shared">, memref<*xmemref<i1>, 2 : i32>]} : () -> ()
// ---- output
module {
  "t.a"() {a = [memref<2x3xf32>, memref<*xf32>]} : () -> ()
  "t.a"() {a = [memref<2xf32, strided<[1]>, 1>, memref<?xf32, strided<[?], offset: -4>>]} : () -> ()
  "t.a"() {a = [memref<f32, "shared">, memref<*xmemref<i1>, 2 : i32>]} : () -> ()
}

// ==== What an undefined dialect's types and attributes may be is not known, so they fit anywhere.
"t.a"() {a = [vector<2x!t.p>, memref<2x!t.p, #t.space>, memref<2xf32, #t.tiled<4>, 1>]} : () -> ()
// ---- output
module {
  "t.a"() {a = [vector<2x!t.p>, memref<2x!t.p, #t.space>, memref<2xf32, #t.tiled<4>, 1>]} : () -> ()
}
