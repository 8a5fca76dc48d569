func.func @scale(%x: i32, %y: i32) -> (i32, i32) {
  %eight = arith.constant 8 : i32
  %product = arith.muli %x, %eight : i32
  %quotient = arith.divui %y, %eight : i32
  return %product, %quotient : i32, i32
}
