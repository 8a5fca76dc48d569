// ==== Operands of a commutative op match in either order, and flags must be equal.
// flags: --cse
func.func @f(%x: i32, %y: i32) -> (i32, i32, i32, i32, i32) {
  %0 = arith.muli %x, %y : i32
  %1 = arith.muli %y, %x : i32
  %2 = arith.muli %x, %y overflow<nsw> : i32
  %3 = arith.subi %x, %y : i32
  %4 = arith.subi %y, %x : i32
  %unused = arith.xori %x, %y : i32
  return %0, %1, %2, %3, %4 : i32, i32, i32, i32, i32
}
// ---- output
module {
  func.func @f(%arg0: i32, %arg1: i32) -> (i32, i32, i32, i32, i32) {
    %0 = arith.muli %arg0, %arg1 : i32
    %1 = arith.muli %arg0, %arg1 overflow<nsw> : i32
    %2 = arith.subi %arg0, %arg1 : i32
    %3 = arith.subi %arg1, %arg0 : i32
    return %0, %0, %1, %2, %3 : i32, i32, i32, i32, i32
  }
}

// ==== Floats are compared by their bits.
func.func @f() -> (f32, f32, f32, f32, f32) {
  %0 = arith.constant -0.0 : f32
  %1 = arith.constant 0.0 : f32
  %2 = arith.constant 0x7FC00000 : f32
  %3 = arith.constant 0x7FC00001 : f32
  %4 = arith.constant 0x7FC00000 : f32
  return %0, %1, %2, %3, %4 : f32, f32, f32, f32, f32
}
// ---- output
module {
  func.func @f() -> (f32, f32, f32, f32, f32) {
    %cst = arith.constant -0.000000e+00 : f32
    %cst_0 = arith.constant 0.000000e+00 : f32
    %cst_1 = arith.constant 0x7FC00000 : f32
    %cst_2 = arith.constant 0x7FC00001 : f32
    return %cst, %cst_0, %cst_1, %cst_2, %cst_1 : f32, f32, f32, f32, f32
  }
}

// ==== Only an op that dominates is reused.
func.func @f(%c: i1, %x: i32) -> i32 {
  %top = arith.addi %x, %x : i32
  cf.cond_br %c, ^left, ^join(%top : i32)
^left:
  %again = arith.addi %x, %x : i32
  %square = arith.muli %again, %x : i32
  cf.br ^join(%square : i32)
^join(%v: i32):
  %other = arith.muli %top, %x : i32
  %sum = arith.addi %v, %other : i32
  return %sum : i32
}
// ---- output
module {
  func.func @f(%arg0: i1, %arg1: i32) -> i32 {
    %0 = arith.addi %arg1, %arg1 : i32
    cf.cond_br %arg0, ^bb1, ^bb2(%0 : i32)
  ^bb1:  // pred: ^bb0
    %1 = arith.muli %0, %arg1 : i32
    cf.br ^bb2(%1 : i32)
  ^bb2(%2: i32):  // 2 preds: ^bb0, ^bb1
    %3 = arith.muli %0, %arg1 : i32
    %4 = arith.addi %2, %3 : i32
    return %4 : i32
  }
}

// ==== A load is reused past a store to another allocation, but not past one that may alias.
func.func @f(%p: memref<i32>, %q: memref<i32>, %x: i32) -> (i32, i32, i32) {
  %own = memref.alloca() : memref<i32>
  %0 = memref.load %p[] : memref<i32>
  memref.store %x, %own[] : memref<i32>
  %1 = memref.load %p[] : memref<i32>
  memref.store %x, %q[] : memref<i32>
  %2 = memref.load %p[] : memref<i32>
  return %0, %1, %2 : i32, i32, i32
}
// ---- output
module {
  func.func @f(%arg0: memref<i32>, %arg1: memref<i32>, %arg2: i32) -> (i32, i32, i32) {
    %alloca = memref.alloca() : memref<i32>
    %0 = memref.load %arg0[] : memref<i32>
    memref.store %arg2, %alloca[] : memref<i32>
    memref.store %arg2, %arg1[] : memref<i32>
    %1 = memref.load %arg0[] : memref<i32>
    return %0, %0, %1 : i32, i32, i32
  }
}

// ==== A view aliases its source, and allocations are never merged.
func.func @f(%x: i32, %i: index) -> (i32, i32, memref<4xi32>) {
  %a = memref.alloc() : memref<4xi32>
  %b = memref.alloc() : memref<4xi32>
  %view = memref.cast %a : memref<4xi32> to memref<?xi32>
  %0 = memref.load %a[%i] : memref<4xi32>
  memref.store %x, %view[%i] : memref<?xi32>
  %1 = memref.load %a[%i] : memref<4xi32>
  return %0, %1, %b : i32, i32, memref<4xi32>
}
// ---- output
module {
  func.func @f(%arg0: i32, %arg1: index) -> (i32, i32, memref<4xi32>) {
    %alloc = memref.alloc() : memref<4xi32>
    %alloc_0 = memref.alloc() : memref<4xi32>
    %cast = memref.cast %alloc : memref<4xi32> to memref<?xi32>
    %0 = memref.load %alloc[%arg1] : memref<4xi32>
    memref.store %arg0, %cast[%arg1] : memref<?xi32>
    %1 = memref.load %alloc[%arg1] : memref<4xi32>
    return %0, %1, %alloc_0 : i32, i32, memref<4xi32>
  }
}

// ==== A store later in a loop reaches the load of the next iteration.
func.func @f(%p: memref<index>, %n: index, %c: i1) {
  %0 = memref.load %p[] : memref<index>
  scf.for %i = %0 to %n step %n {
    %1 = memref.load %p[] : memref<index>
    %2 = arith.addi %1, %i : index
    memref.store %2, %p[] : memref<index>
  }
  %3 = memref.load %p[] : memref<index>
  cf.br ^loop
^loop:
  %4 = memref.load %p[] : memref<index>
  %5 = arith.addi %3, %4 : index
  memref.store %5, %p[] : memref<index>
  cf.cond_br %c, ^loop, ^done
^done:
  return
}
// ---- output
module {
  func.func @f(%arg0: memref<index>, %arg1: index, %arg2: i1) {
    %0 = memref.load %arg0[] : memref<index>
    scf.for %arg3 = %0 to %arg1 step %arg1 {
      %4 = memref.load %arg0[] : memref<index>
      %5 = arith.addi %4, %arg3 : index
      memref.store %5, %arg0[] : memref<index>
    }
    %1 = memref.load %arg0[] : memref<index>
    cf.br ^bb1
  ^bb1:  // 2 preds: ^bb0, ^bb1
    %2 = memref.load %arg0[] : memref<index>
    %3 = arith.addi %1, %2 : index
    memref.store %3, %arg0[] : memref<index>
    cf.cond_br %arg2, ^bb1, ^bb2
  ^bb2:  // pred: ^bb1
    return
  }
}

// ==== Ops with equal regions are merged.
func.func @f(%c: i1, %x: i32, %y: i32) -> (i32, i32) {
  %0 = scf.if %c -> i32 {
    %q = arith.divui %x, %y : i32
    scf.yield %q : i32
  } else {
    scf.yield %x : i32
  }
  %1 = scf.if %c -> i32 {
    %q = arith.divui %x, %y : i32
    scf.yield %q : i32
  } else {
    scf.yield %x : i32
  }
  return %0, %1 : i32, i32
}
// ---- output
module {
  func.func @f(%arg0: i1, %arg1: i32, %arg2: i32) -> (i32, i32) {
    %0 = scf.if %arg0 -> (i32) {
      %1 = arith.divui %arg1, %arg2 : i32
      scf.yield %1 : i32
    } else {
      scf.yield %arg1 : i32
    }
    return %0, %0 : i32, i32
  }
}

// ==== An undefined op may write anything, and may be isolated.
func.func @f(%p: memref<i32>) -> (i32, i32, i32) {
  %one = arith.constant 1 : i32
  %0 = memref.load %p[] : memref<i32>
  "other.scope"() ({
    %inner = arith.constant 1 : i32
    "other.use"(%inner) : (i32) -> ()
  }) : () -> ()
  %1 = memref.load %p[] : memref<i32>
  return %one, %0, %1 : i32, i32, i32
}
// ---- output
module {
  func.func @f(%arg0: memref<i32>) -> (i32, i32, i32) {
    %c1_i32 = arith.constant 1 : i32
    %0 = memref.load %arg0[] : memref<i32>
    "other.scope"() ({
      %c1_i32_0 = arith.constant 1 : i32
      "other.use"(%c1_i32_0) : (i32) -> ()
    }) : () -> ()
    %1 = memref.load %arg0[] : memref<i32>
    return %c1_i32, %0, %1 : i32, i32, i32
  }
}

// ==== Volatile loads stay.
llvm.func @f(%p: !llvm.ptr) -> i32 {
  %0 = llvm.load volatile %p : !llvm.ptr -> i32
  %1 = llvm.load volatile %p : !llvm.ptr -> i32
  %unused = llvm.load volatile %p : !llvm.ptr -> i32
  %2 = llvm.add %0, %1 : i32
  llvm.return %2 : i32
}
// ---- output
module {
  llvm.func @f(%arg0: !llvm.ptr) -> i32 {
    %0 = llvm.load volatile %arg0 : !llvm.ptr -> i32
    %1 = llvm.load volatile %arg0 : !llvm.ptr -> i32
    %2 = llvm.load volatile %arg0 : !llvm.ptr -> i32
    %3 = llvm.add %0, %1 : i32
    llvm.return %3 : i32
  }
}
