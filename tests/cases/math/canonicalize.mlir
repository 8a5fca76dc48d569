// ==== Constants fold.
// flags: --canonicalize
func.func @f() -> (f32, vector<2xf64>, f16, i1, i128, i8) {
  %nine = arith.constant 9.0 : f32
  %0 = math.sqrt %nine : f32
  %v = arith.constant dense<[2.0, 3.0]> : vector<2xf64>
  %1 = math.powf %v, %v : vector<2xf64>
  %half = arith.constant 2.5 : f16
  %2 = math.roundeven %half : f16
  %3 = math.isfinite %half : f16
  %wide = arith.constant 1 : i128
  %4 = math.ctlz %wide : i128
  %three = arith.constant 3 : i8
  %5 = math.ipowi %three, %three : i8
  return %0, %1, %2, %3, %4, %5 : f32, vector<2xf64>, f16, i1, i128, i8
}
// ---- output
module {
  func.func @f() -> (f32, vector<2xf64>, f16, i1, i128, i8) {
    %cst = arith.constant 3.000000e+00 : f32
    %cst_0 = arith.constant dense<[4.000000e+00, 2.700000e+01]> : vector<2xf64>
    %cst_1 = arith.constant 2.000000e+00 : f16
    %true = arith.constant true
    %c127_i128 = arith.constant 127 : i128
    %c27_i8 = arith.constant 27 : i8
    return %cst, %cst_0, %cst_1, %true, %c127_i128, %c27_i8 : f32, vector<2xf64>, f16, i1, i128, i8
  }
}

// ==== An argument outside the domain gives NaN, and a format that C lacks is left alone.
func.func @f() -> (i1, f16) {
  %minus = arith.constant -1.0 : f32
  %nan = math.log %minus : f32
  %0 = math.isnan %nan : f32
  %half = arith.constant 2.5 : f16
  %1 = math.sin %half : f16
  return %0, %1 : i1, f16
}
// ---- output
module {
  func.func @f() -> (i1, f16) {
    %cst = arith.constant 2.500000e+00 : f16
    %true = arith.constant true
    %0 = math.sin %cst : f16
    return %true, %0 : i1, f16
  }
}
