// ==== The forms of math.
func.func @f(%x: f32, %v: vector<4xf64>, %n: vector<4xi8>, %i: index) {
  %0 = math.sqrt %x fastmath<afn> : f32
  %1 = math.atan2 %v, %v : vector<4xf64>
  %2 = math.fma %x, %x, %x fastmath<contract> : f32
  %3 = math.clampf %x to [%0, %2] fastmath<nnan> : f32
  %4:2 = math.sincos %v : vector<4xf64>
  %5 = math.fpowi %v, %n fastmath<fast> : vector<4xf64>, vector<4xi8>
  %6 = math.isnan %v {fastmath = #arith.fastmath<ninf>} : vector<4xf64>
  %7 = math.ctpop %i : index
  %8 = math.ipowi %n, %n : vector<4xi8>
  return
}
// ---- output
module {
  func.func @f(%arg0: f32, %arg1: vector<4xf64>, %arg2: vector<4xi8>, %arg3: index) {
    %0 = math.sqrt %arg0 fastmath<afn> : f32
    %1 = math.atan2 %arg1, %arg1 : vector<4xf64>
    %2 = math.fma %arg0, %arg0, %arg0 fastmath<contract> : f32
    %3 = math.clampf %arg0 to [%0, %2] fastmath<nnan> : f32
    %sin, %cos = math.sincos %arg1 : vector<4xf64>
    %4 = math.fpowi %arg1, %arg2 fastmath<fast> : vector<4xf64>, vector<4xi8>
    %5 = math.isnan %arg1 {fastmath = #arith.fastmath<ninf>} : vector<4xf64>
    %6 = math.ctpop %arg3 : index
    %7 = math.ipowi %arg2, %arg2 : vector<4xi8>
    return
  }
}
