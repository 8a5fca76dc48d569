func.func private @square(%x: i32) -> i32 {
  %product = arith.muli %x, %x : i32
  return %product : i32
}

func.func @area(%side: i32) -> i32 {
  %zero = arith.constant 0 : i32
  %three = arith.constant 3 : i32
  %nine = func.call @square(%three) : (i32) -> i32
  %same = arith.addi %side, %zero : i32
  %first = arith.muli %same, %nine : i32
  %second = arith.muli %side, %nine : i32
  %sum = arith.addi %first, %second : i32
  return %sum : i32
}
