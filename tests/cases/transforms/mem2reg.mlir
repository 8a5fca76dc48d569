// ==== A loop gets an argument only for the slot that is live around it.
// flags: --mem2reg
func.func @f(%x: i32, %n: i32) -> i32 {
  %total = memref.alloca() : memref<i32>
  %scratch = memref.alloca() : memref<i32>
  memref.store %x, %total[] : memref<i32>
  cf.br ^head
^head:
  %0 = memref.load %total[] : memref<i32>
  memref.store %0, %scratch[] : memref<i32>
  %more = arith.cmpi slt, %0, %n : i32
  cf.cond_br %more, ^body, ^done
^body:
  %1 = memref.load %scratch[] : memref<i32>
  %2 = arith.addi %1, %x : i32
  memref.store %2, %total[] : memref<i32>
  cf.br ^head
^done:
  %3 = memref.load %total[] : memref<i32>
  return %3 : i32
}
// ---- output
module {
  func.func @f(%arg0: i32, %arg1: i32) -> i32 {
    cf.br ^bb1(%arg0 : i32)
  ^bb1(%0: i32):  // 2 preds: ^bb0, ^bb2
    %1 = arith.cmpi slt, %0, %arg1 : i32
    cf.cond_br %1, ^bb2, ^bb3
  ^bb2:  // pred: ^bb1
    %2 = arith.addi %0, %arg0 : i32
    cf.br ^bb1(%2 : i32)
  ^bb3:  // pred: ^bb1
    return %0 : i32
  }
}

// ==== Each edge of a switch passes its value, and a path without a store passes an undefined one.
func.func @f(%k: i32, %x: i64) -> i64 {
  %slot = memref.alloca() : memref<i64>
  cf.switch %k : i32, [default: ^set, 1: ^join(%k : i32), 2: ^join(%k : i32)]
^set:
  memref.store %x, %slot[] : memref<i64>
  cf.br ^join(%k : i32)
^join(%old: i32):
  %0 = memref.load %slot[] : memref<i64>
  return %0 : i64
}
// ---- output
module {
  func.func @f(%arg0: i32, %arg1: i64) -> i64 {
    %0 = ub.poison : i64
    cf.switch %arg0 : i32, [
      default: ^bb1,
      1: ^bb2(%arg0, %0 : i32, i64),
      2: ^bb2(%arg0, %0 : i32, i64)
    ]
  ^bb1:  // pred: ^bb0
    cf.br ^bb2(%arg0, %arg1 : i32, i64)
  ^bb2(%1: i32, %2: i64):  // 3 preds: ^bb0, ^bb0, ^bb1
    return %2 : i64
  }
}

// ==== A slot may be read in a nested region, but not written there, and may not escape.
func.func @f(%c: i1, %x: i32) {
  %read = memref.alloca() : memref<i32>
  %written = memref.alloca() : memref<i32>
  %escapes = memref.alloca() : memref<i32>
  memref.store %x, %read[] : memref<i32>
  scf.if %c {
    %0 = memref.load %read[] : memref<i32>
    memref.store %0, %written[] : memref<i32>
  }
  "other.use"(%escapes) : (memref<i32>) -> ()
  return
}
// ---- output
module {
  func.func @f(%arg0: i1, %arg1: i32) {
    %alloca = memref.alloca() : memref<i32>
    %alloca_0 = memref.alloca() : memref<i32>
    scf.if %arg0 {
      memref.store %arg1, %alloca[] : memref<i32>
    }
    "other.use"(%alloca_0) : (memref<i32>) -> ()
    return
  }
}

// ==== A slot stays if its value would have to pass through an undefined branch.
func.func @f(%x: i32, %y: i32) -> i32 {
  %slot = memref.alloca() : memref<i32>
  memref.store %x, %slot[] : memref<i32>
  "other.fork"()[^set, ^join] : () -> ()
^set:
  memref.store %y, %slot[] : memref<i32>
  cf.br ^join
^join:
  %0 = memref.load %slot[] : memref<i32>
  return %0 : i32
}
// ---- output
module {
  func.func @f(%arg0: i32, %arg1: i32) -> i32 {
    %alloca = memref.alloca() : memref<i32>
    memref.store %arg0, %alloca[] : memref<i32>
    "other.fork"()[^bb1, ^bb2] : () -> ()
  ^bb1:  // pred: ^bb0
    memref.store %arg1, %alloca[] : memref<i32>
    cf.br ^bb2
  ^bb2:  // 2 preds: ^bb0, ^bb1
    %0 = memref.load %alloca[] : memref<i32>
    return %0 : i32
  }
}

// ==== Promoting a pointer frees the slot that it points to.
llvm.func @f(%x: i32) -> i32 {
  %one = llvm.mlir.constant(1 : i32) : i32
  %value = llvm.alloca %one x i32 : (i32) -> !llvm.ptr
  %pointer = llvm.alloca %one x !llvm.ptr : (i32) -> !llvm.ptr
  llvm.intr.lifetime.start %value : !llvm.ptr
  llvm.store %value, %pointer : !llvm.ptr, !llvm.ptr
  %0 = llvm.load %pointer : !llvm.ptr -> !llvm.ptr
  llvm.store %x, %0 : i32, !llvm.ptr
  %1 = llvm.load %value : !llvm.ptr -> i32
  llvm.return %1 : i32
}
// ---- output
module {
  llvm.func @f(%arg0: i32) -> i32 {
    %0 = llvm.mlir.constant(1 : i32) : i32
    llvm.return %arg0 : i32
  }
}

// ==== A variable's debug info follows its values.
#file = #llvm.di_file<"a.c" in "">
#scope = #llvm.di_subprogram<scope = #file, name = "f">
#variable = #llvm.di_local_variable<scope = #scope, name = "v">
llvm.func @f(%c: i1, %x: i32, %y: i32) -> i32 {
  %one = llvm.mlir.constant(1 : i32) : i32
  %slot = llvm.alloca %one x i32 : (i32) -> !llvm.ptr
  llvm.intr.dbg.declare #variable = %slot : !llvm.ptr
  llvm.store %x, %slot : i32, !llvm.ptr
  llvm.cond_br %c, ^set, ^join
^set:
  llvm.store %y, %slot : i32, !llvm.ptr
  llvm.br ^join
^join:
  %0 = llvm.load %slot : !llvm.ptr -> i32
  llvm.return %0 : i32
}
// ---- output
#di_file = #llvm.di_file<"a.c" in "">
#di_subprogram = #llvm.di_subprogram<scope = #di_file, name = "f">
#di_local_variable = #llvm.di_local_variable<scope = #di_subprogram, name = "v">
module {
  llvm.func @f(%arg0: i1, %arg1: i32, %arg2: i32) -> i32 {
    %0 = llvm.mlir.constant(1 : i32) : i32
    llvm.intr.dbg.value #di_local_variable = %arg1 : i32
    llvm.cond_br %arg0, ^bb1, ^bb2(%arg1 : i32)
  ^bb1:  // pred: ^bb0
    llvm.intr.dbg.value #di_local_variable = %arg2 : i32
    llvm.br ^bb2(%arg2 : i32)
  ^bb2(%1: i32):  // 2 preds: ^bb0, ^bb1
    llvm.intr.dbg.value #di_local_variable = %1 : i32
    llvm.return %1 : i32
  }
}

// ==== Unreachable blocks may use the slot.
// flags: --mem2reg=region-simplify=false
func.func @f(%x: i32) -> i32 {
  %slot = memref.alloca() : memref<i32>
  memref.store %x, %slot[] : memref<i32>
  cf.br ^done
^dead:
  %0 = memref.load %slot[] : memref<i32>
  %1 = arith.addi %0, %0 : i32
  memref.store %1, %slot[] : memref<i32>
  cf.br ^done
^done:
  %2 = memref.load %slot[] : memref<i32>
  return %2 : i32
}
// ---- output
module {
  func.func @f(%arg0: i32) -> i32 {
    %0 = ub.poison : i32
    cf.br ^bb2
  ^bb1:  // no predecessors
    %1 = arith.addi %0, %0 : i32
    cf.br ^bb2
  ^bb2:  // 2 preds: ^bb0, ^bb1
    return %arg0 : i32
  }
}

// ==== By default they are erased.
// flags: --mem2reg
func.func @f(%x: i32) -> i32 {
  %slot = memref.alloca() : memref<i32>
  memref.store %x, %slot[] : memref<i32>
  return %x : i32
^dead:
  %0 = memref.load %slot[] : memref<i32>
  return %0 : i32
}
// ---- output
module {
  func.func @f(%arg0: i32) -> i32 {
    %0 = ub.poison : i32
    return %arg0 : i32
  }
}

// ==== A landing pad stays first in a block where a variable's values meet.
#file = #llvm.di_file<"a.cpp" in "">
#scope = #llvm.di_subprogram<scope = #file, name = "f">
#variable = #llvm.di_local_variable<scope = #scope, name = "v">
llvm.func @personality(...) -> i32
llvm.func @throws()
llvm.func @f(%x: i32, %y: i32) -> i32 attributes {personality = @personality} {
  %one = llvm.mlir.constant(1 : i32) : i32
  %slot = llvm.alloca %one x i32 : (i32) -> !llvm.ptr
  llvm.intr.dbg.declare #variable = %slot : !llvm.ptr
  llvm.store %x, %slot : i32, !llvm.ptr
  llvm.invoke @throws() to ^second unwind ^caught : () -> ()
^second:
  llvm.store %y, %slot : i32, !llvm.ptr
  llvm.invoke @throws() to ^done unwind ^caught : () -> ()
^caught:
  %pad = llvm.landingpad cleanup : !llvm.struct<(ptr, i32)>
  %0 = llvm.load %slot : !llvm.ptr -> i32
  llvm.return %0 : i32
^done:
  llvm.return %x : i32
}
// ---- output
#di_file = #llvm.di_file<"a.cpp" in "">
#di_subprogram = #llvm.di_subprogram<scope = #di_file, name = "f">
#di_local_variable = #llvm.di_local_variable<scope = #di_subprogram, name = "v">
module {
  llvm.func @personality(...) -> i32
  llvm.func @throws()
  llvm.func @f(%arg0: i32, %arg1: i32) -> i32 attributes {personality = @personality} {
    %0 = llvm.mlir.constant(1 : i32) : i32
    llvm.intr.dbg.value #di_local_variable = %arg0 : i32
    llvm.invoke @throws() to ^bb1 unwind ^bb2(%arg0 : i32) : () -> ()
  ^bb1:  // pred: ^bb0
    llvm.intr.dbg.value #di_local_variable = %arg1 : i32
    llvm.invoke @throws() to ^bb3 unwind ^bb2(%arg1 : i32) : () -> ()
  ^bb2(%1: i32):  // 2 preds: ^bb0, ^bb1
    %2 = llvm.landingpad cleanup : !llvm.struct<(ptr, i32)>
    llvm.intr.dbg.value #di_local_variable = %1 : i32
    llvm.return %1 : i32
  ^bb3:  // pred: ^bb1
    llvm.return %arg0 : i32
  }
}
