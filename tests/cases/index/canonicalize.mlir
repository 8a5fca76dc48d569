// ==== Only what is the same at 32 and 64 bits folds.
// flags: --canonicalize
func.func @f() -> (index, index, index, i1, i16, i64) {
  %big = index.constant 4294967296
  %two = index.constant 2
  %forty = index.constant 40
  %0 = index.add %big, %two
  %1 = index.divu %big, %two
  %2 = index.shl %two, %forty
  %3 = index.cmp ult(%two, %big)
  %4 = index.casts %0 : index to i16
  %5 = index.casts %0 : index to i64
  return %0, %1, %2, %3, %4, %5 : index, index, index, i1, i16, i64
}
// ---- output
module {
  func.func @f() -> (index, index, index, i1, i16, i64) {
    %c2_i16 = arith.constant 2 : i16
    %idx4294967296 = index.constant 4294967296
    %idx2 = index.constant 2
    %idx40 = index.constant 40
    %idx4294967298 = index.constant 4294967298
    %0 = index.divu %idx4294967296, %idx2
    %1 = index.shl %idx2, %idx40
    %2 = index.cmp ult(%idx2, %idx4294967296)
    %3 = index.casts %idx4294967298 : index to i64
    return %idx4294967298, %0, %1, %2, %c2_i16, %3 : index, index, index, i1, i16, i64
  }
}

// ==== Constants come together, and limits decide comparisons.
func.func @f(%x: index) -> (index, i1, i1) {
  %two = index.constant 2
  %five = index.constant 5
  %0 = index.mul %two, %x
  %1 = index.mul %0, %five
  %2 = index.maxs %x, %five
  %3 = index.cmp sgt(%2, %two)
  %4 = index.cmp ugt(%2, %five)
  return %1, %3, %4 : index, i1, i1
}
// ---- output
module {
  func.func @f(%arg0: index) -> (index, i1, i1) {
    %true = index.bool.constant true
    %idx5 = index.constant 5
    %idx10 = index.constant 10
    %0 = index.mul %arg0, %idx10
    %1 = index.maxs %arg0, %idx5
    %2 = index.cmp ugt(%1, %idx5)
    return %0, %true, %2 : index, i1, i1
  }
}

// ==== A difference can wrap, so only its being zero says something about its operands.
func.func @f(%a: index, %b: index) -> (i1, i1) {
  %zero = index.constant 0
  %0 = index.sub %a, %b
  %1 = index.cmp eq(%0, %zero)
  %2 = index.cmp slt(%0, %zero)
  return %1, %2 : i1, i1
}
// ---- output
module {
  func.func @f(%arg0: index, %arg1: index) -> (i1, i1) {
    %idx0 = index.constant 0
    %0 = index.sub %arg0, %arg1
    %1 = index.cmp eq(%arg0, %arg1)
    %2 = index.cmp slt(%0, %idx0)
    return %1, %2 : i1, i1
  }
}

// ==== A value that is kept from being negative compares alike in both readings.
// flags: --canonicalize
func.func @f(%x: index) -> (i1, i1, i1) {
  %one = index.constant 1
  %three = index.constant 3
  %large = index.maxs %x, %three
  %small = index.minu %x, %one
  %0 = index.cmp ugt(%large, %one)
  %1 = index.cmp sgt(%small, %three)
  %2 = index.cmp ugt(%large, %three)
  return %0, %1, %2 : i1, i1, i1
}
// ---- output
module {
  func.func @f(%arg0: index) -> (i1, i1, i1) {
    %false = index.bool.constant false
    %true = index.bool.constant true
    %idx3 = index.constant 3
    %0 = index.maxs %arg0, %idx3
    %1 = index.cmp ugt(%0, %idx3)
    return %true, %false, %1 : i1, i1, i1
  }
}
