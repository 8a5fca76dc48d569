// ==== A signless integer is read as either sign, and written as signed.
"t.a"() {a = [255 : i8, -128 : i8, 255 : ui8, 0x7F : si8, 1 : i1, -1 : si1, 0 : i0, 5 : index]} : () -> ()
"t.a"() {a = [0xFFFFFFFFFFFFFFFFF : i68, 340282366920938463463374607431768211455 : ui128]} : () -> ()
"t.a"() {a = -170141183460469231731687303715884105728 : si128} : () -> ()
// ---- output
module {
  "t.a"() {a = [-1 : i8, -128 : i8, 255 : ui8, 127 : si8, true, -1 : si1, 0 : i0, 5 : index]} : () -> ()
  "t.a"() {a = [-1 : i68, 340282366920938463463374607431768211455 : ui128]} : () -> ()
  "t.a"() {a = -170141183460469231731687303715884105728 : si128} : () -> ()
}

// ==== Only arrays leave out the types i64 and f64.
"t.a"() {a = 1, b = 1.0, c = [1, 1.0, 0x7FF0000000000000 : f64, {d = 2}]} : () -> ()
// ---- output
module {
  "t.a"() {a = 1 : i64, b = 1.000000e+00 : f64, c = [1, 1.000000e+00, 0x7FF0000000000000 : f64, {d = 2 : i64}]} : () -> ()
}

// ==== Floats get six digits if that is exact, else all, else their bits.
"t.a"() {a = [0.1, -0.0, 3.141592653589793, 1.0e300, 4.9e-324, 0.000012345678, 1234567.0]} : () -> ()
"t.a"() {a = [0.1 : f16, 16777217.0 : f32, 1.0e39 : f32, 0.1234567 : f32, 448.0 : f8E4M3FN]} : () -> ()
// ---- output
module {
  "t.a"() {a = [1.000000e-01, -0.000000e+00, 3.1415926535897931, 1.000000e+300, 4.940660e-324, 1.2345677999999999E-5, 0x4132D68700000000 : f64]} : () -> ()
  "t.a"() {a = [9.997550e-02 : f16, 0x4B800000 : f32, 0x7F800000 : f32, 0.123456702 : f32, 4.480000e+02 : f8E4M3FN]} : () -> ()
}

// ==== A float that is wider than a double keeps all its digits.
"t.a"() {a = [0.333333333333333333342 : f80, 1.0e4000 : f128, 0.1 : f128]} : () -> ()
// ---- output
module {
  "t.a"() {a = [0.333333333333333333342 : f80, 1.000000e+4000 : f128, 1.000000e-01 : f128]} : () -> ()
}

// ==== Strings, symbols and names are quoted and escaped as needed.
"t.a"() {"plain" = "tab\t\"é\\\00", "not plain", typed = "x" : i32, z = @a::@"b c" :: @"d"} : () -> ()
// ---- output
module {
  "t.a"() {"not plain", plain = "tab\09\22\C3\A9\\\00", typed = "x" : i32, z = @a::@"b c"::@d} : () -> ()
}

// ==== Equal elements make a splat.
"t.a"() {a = dense<[[7, 7], [7, 7]]> : tensor<2x2xi4>, b = dense<[1, 0]> : vector<2xi1>} : () -> ()
"t.a"() {a = dense<[(1.0, 2.0), (3.0, 4.0)]> : tensor<2xcomplex<f16>>, b = dense<[[], []]> : tensor<2x0xi8>} : () -> ()
"t.a"() {a = dense<["a>", // a comment with a >
                    "b"]> : tensor<2x!t.text>} : () -> ()
// ---- output
module {
  "t.a"() {a = dense<7> : tensor<2x2xi4>, b = dense<[true, false]> : vector<2xi1>} : () -> ()
  "t.a"() {a = dense<[(1.000000e+00,2.000000e+00), (3.000000e+00,4.000000e+00)]> : tensor<2xcomplex<f16>>, b = dense<> : tensor<2x0xi8>} : () -> ()
  "t.a"() {a = dense<["a>", "b"]> : tensor<2x!t.text>} : () -> ()
}

// ==== Hexadecimal elements are little-endian, with eight truth values to a byte.
"t.a"() {a = dense<"0x0100ffff"> : tensor<2xi16>, b = dense<"0x0501"> : tensor<9xi1>} : () -> ()
"t.a"() {a = dense<"0x0000803F"> : tensor<9xf32>, b = dense<"0xFF"> : tensor<99xi1>} : () -> ()
"t.a"() {a = dense<"0x49922449922449922449922409"> : tensor<102xi1>} : () -> ()
// ---- output
module {
  "t.a"() {a = dense<[1, -1]> : tensor<2xi16>, b = dense<[true, false, true, false, false, false, false, false, true]> : tensor<9xi1>} : () -> ()
  "t.a"() {a = dense<1.000000e+00> : tensor<9xf32>, b = dense<true> : tensor<99xi1>} : () -> ()
  "t.a"() {a = dense<"0x49922449922449922449922409"> : tensor<102xi1>} : () -> ()
}

// ==== Sparse elements and dense arrays.
"t.a"() {a = sparse<[[0, 1], [2, 0]], [1.5, 2.5]> : tensor<3x2xf32>, b = sparse<> : tensor<4xi8>} : () -> ()
"t.a"() {a = array<i8: 255, 1>, b = array<i1: true>, c = array<f32: 0x7F800000, -1.0>, d = array<i64>} : () -> ()
// ---- output
module {
  "t.a"() {a = sparse<[[0, 1], [2, 0]], [1.500000e+00, 2.500000e+00]> : tensor<3x2xf32>, b = sparse<> : tensor<4xi8>} : () -> ()
  "t.a"() {a = array<i8: -1, 1>, b = array<i1: true>, c = array<f32: 0x7F800000, -1.000000e+00>, d = array<i64>} : () -> ()
}

// ==== Large elements can be left out, but a splat never is.
// flags: --mlir-elide-elementsattrs-if-larger=2
"t.a"() {a = dense<[1, 2]> : tensor<2xi8>, b = dense<[1, 2, 3]> : tensor<3xi8>, c = dense<1> : tensor<3xi8>} : () -> ()
// ---- output
module {
  "t.a"() {a = dense<[1, 2]> : tensor<2xi8>, b = dense_resource<__elided__> : tensor<3xi8>, c = dense<1> : tensor<3xi8>} : () -> ()
}

// ==== Affine expressions are simplified as they are read.
// flags: --mlir-print-local-scope
"t.a"() {a = affine_map<(i, j)[n] -> (1 + j + i + 2, n * i, i - i, 2 * i + i * 3, -(i + j), i - 3 * j)>} : () -> ()
"t.a"() {a = affine_map<(i)[n] -> (i - i floordiv 4 * 4, (8 * i + n) mod 4, 6 * i ceildiv 3, -7 floordiv 2)>} : () -> ()
"t.a"() {a = affine_set<(i)[n] : (i <= n, i == 2)>, b = affine_set<() : ()>} : () -> ()
// ---- output
module {
  "t.a"() {a = affine_map<(d0, d1)[s0] -> (d0 + d1 + 3, d0 * s0, 0, d0 * 5, -(d0 + d1), d0 - d1 * 3)>} : () -> ()
  "t.a"() {a = affine_map<(d0)[s0] -> (d0 mod 4, s0 mod 4, d0 * 2, -4)>} : () -> ()
  "t.a"() {a = affine_set<(d0)[s0] : (-d0 + s0 >= 0, d0 - 2 == 0)>, b = affine_set<() : (0 == 0)>} : () -> ()
}

// ==== Sparse indices are written as one number only where that reads back.
// flags:
"t.a"() {a = sparse<[[1, 1]], [5]> : tensor<2x2xi8>, b = sparse<[[1], [1]], [5, 6]> : tensor<2xi8>} : () -> ()
"t.a"() {a = sparse<[[]], [5]> : tensor<i8>} : () -> ()
// ---- output
module {
  "t.a"() {a = sparse<1, 5> : tensor<2x2xi8>, b = sparse<[[1], [1]], [5, 6]> : tensor<2xi8>} : () -> ()
  "t.a"() {a = sparse<[[]], 5> : tensor<i8>} : () -> ()
}
