module {
  func.func @scale(%arg0: i32, %arg1: i32) -> (i32, i32) {
    %c8_i32 = arith.constant 8 : i32
    %c3_i32 = arith.constant 3 : i32
    %0 = arith.shli %arg0, %c3_i32 : i32
    %1 = arith.divui %arg1, %c8_i32 : i32
    return %0, %1 : i32, i32
  }
}
