// ==== A chain leaves both loops, and what depends on the outer counter leaves only the inner one.
// flags: --loop-invariant-code-motion
func.func @f(%n: index, %x: index, %p: memref<?xindex>) {
  scf.for %i = %x to %n step %x {
    scf.for %j = %x to %n step %x {
      %square = arith.muli %x, %x : index
      %more = arith.addi %square, %n : index
      %row = arith.addi %more, %i : index
      %at = arith.addi %row, %j : index
      memref.store %at, %p[%j] : memref<?xindex>
    }
  }
  return
}
// ---- output
module {
  func.func @f(%arg0: index, %arg1: index, %arg2: memref<?xindex>) {
    %0 = arith.muli %arg1, %arg1 : index
    %1 = arith.addi %0, %arg0 : index
    scf.for %arg3 = %arg1 to %arg0 step %arg1 {
      %2 = arith.addi %1, %arg3 : index
      scf.for %arg4 = %arg1 to %arg0 step %arg1 {
        %3 = arith.addi %2, %arg4 : index
        memref.store %3, %arg2[%arg4] : memref<?xindex>
      }
    }
    return
  }
}

// ==== What can trap stays, since the loop may not run.
func.func @f(%n: index, %x: i64, %y: i64, %p: memref<i64>) {
  %three = arith.constant 3 : i64
  %minus = arith.constant -1 : i64
  scf.for %i = %n to %n step %n {
    %0 = arith.remsi %x, %y : i64
    %1 = arith.remui %x, %y : i64
    %2 = arith.divsi %x, %minus : i64
    %3 = arith.remsi %x, %minus : i64
    %4 = arith.floordivsi %x, %y : i64
    %5 = arith.ceildivui %x, %y : i64
    %6 = index.remu %n, %n
    %7 = llvm.urem %x, %y : i64
    %8 = llvm.sdiv %x, %y : i64
    %9 = memref.load %p[] : memref<i64>
    %safe = arith.divui %x, %three : i64
  }
  return
}
// ---- output
module {
  func.func @f(%arg0: index, %arg1: i64, %arg2: i64, %arg3: memref<i64>) {
    %c3_i64 = arith.constant 3 : i64
    %c-1_i64 = arith.constant -1 : i64
    %0 = arith.divui %arg1, %c3_i64 : i64
    scf.for %arg4 = %arg0 to %arg0 step %arg0 {
      %1 = arith.remsi %arg1, %arg2 : i64
      %2 = arith.remui %arg1, %arg2 : i64
      %3 = arith.divsi %arg1, %c-1_i64 : i64
      %4 = arith.remsi %arg1, %c-1_i64 : i64
      %5 = arith.floordivsi %arg1, %arg2 : i64
      %6 = arith.ceildivui %arg1, %arg2 : i64
      %7 = index.remu %arg0, %arg0
      %8 = llvm.urem %arg1, %arg2 : i64
      %9 = llvm.sdiv %arg1, %arg2 : i64
      %10 = memref.load %arg3[] : memref<i64>
    }
    return
  }
}

// ==== An op with regions moves whole, unless something in it can trap or varies.
func.func @f(%n: index, %c: i1) {
  scf.for %i = %n to %n step %n {
    %moves = scf.if %c -> index {
      %0 = arith.addi %n, %n : index
      scf.yield %0 : index
    } else {
      scf.yield %n : index
    }
    %traps = scf.if %c -> index {
      %0 = arith.divui %n, %n : index
      scf.yield %0 : index
    } else {
      scf.yield %n : index
    }
    %varies = scf.if %c -> index {
      scf.yield %i : index
    } else {
      scf.yield %n : index
    }
  }
  return
}
// ---- output
module {
  func.func @f(%arg0: index, %arg1: i1) {
    %0 = scf.if %arg1 -> (index) {
      %1 = arith.addi %arg0, %arg0 : index
      scf.yield %1 : index
    } else {
      scf.yield %arg0 : index
    }
    scf.for %arg2 = %arg0 to %arg0 step %arg0 {
      %1 = scf.if %arg1 -> (index) {
        %3 = arith.divui %arg0, %arg0 : index
        scf.yield %3 : index
      } else {
        scf.yield %arg0 : index
      }
      %2 = scf.if %arg1 -> (index) {
        scf.yield %arg2 : index
      } else {
        scf.yield %arg0 : index
      }
    }
    return
  }
}
