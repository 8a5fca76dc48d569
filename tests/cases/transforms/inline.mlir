// ==== Bodies are inlined and simplified, and private functions that are left unused go.
// flags: --inline
func.func private @double(%x: i32) -> i32 {
  %0 = arith.addi %x, %x : i32
  return %0 : i32
}
func.func @quadruple(%x: i32) -> i32 {
  %0 = call @double(%x) : (i32) -> i32
  %1 = call @double(%0) : (i32) -> i32
  return %1 : i32
}
func.func @main() -> i32 {
  %three = arith.constant 3 : i32
  %0 = call @quadruple(%three) : (i32) -> i32
  return %0 : i32
}
// ---- output
module {
  func.func @quadruple(%arg0: i32) -> i32 {
    %0 = arith.addi %arg0, %arg0 : i32
    %1 = arith.addi %0, %0 : i32
    return %1 : i32
  }
  func.func @main() -> i32 {
    %c12_i32 = arith.constant 12 : i32
    return %c12_i32 : i32
  }
}

// ==== A call that inlining makes direct is inlined in the next round.
func.func private @negate(%x: f32) -> f32 {
  %0 = arith.negf %x : f32
  return %0 : f32
}
func.func private @apply(%f: (f32) -> f32, %x: f32) -> f32 {
  %0 = call_indirect %f(%x) : (f32) -> f32
  return %0 : f32
}
func.func @main(%x: f32) -> f32 {
  %f = func.constant @negate : (f32) -> f32
  %0 = call @apply(%f, %x) : ((f32) -> f32, f32) -> f32
  return %0 : f32
}
// ---- output
module {
  func.func @main(%arg0: f32) -> f32 {
    %0 = arith.negf %arg0 : f32
    return %0 : f32
  }
}

// ==== Several blocks are inlined only where the region allows them.
// flags: --inline=default-pipeline=
func.func private @pick(%c: i1, %x: i32, %y: i32) -> i32 {
  cf.cond_br %c, ^first, ^second
^first:
  return %x : i32
^second:
  return %y : i32
}
func.func @f(%c: i1, %x: i32, %y: i32) -> i32 {
  %0 = call @pick(%c, %x, %y) : (i1, i32, i32) -> i32
  scf.if %c {
    %1 = func.call @pick(%c, %0, %y) : (i1, i32, i32) -> i32
  }
  return %0 : i32
}
// ---- output
module {
  func.func private @pick(%arg0: i1, %arg1: i32, %arg2: i32) -> i32 {
    cf.cond_br %arg0, ^bb1, ^bb2
  ^bb1:  // pred: ^bb0
    return %arg1 : i32
  ^bb2:  // pred: ^bb0
    return %arg2 : i32
  }
  func.func @f(%arg0: i1, %arg1: i32, %arg2: i32) -> i32 {
    cf.cond_br %arg0, ^bb1, ^bb2
  ^bb1:  // pred: ^bb0
    cf.br ^bb3(%arg1 : i32)
  ^bb2:  // pred: ^bb0
    cf.br ^bb3(%arg2 : i32)
  ^bb3(%0: i32):  // 2 preds: ^bb1, ^bb2
    scf.if %arg0 {
      %1 = func.call @pick(%arg0, %0, %arg2) : (i1, i32, i32) -> i32
    }
    return %0 : i32
  }
}

// ==== Calls to a function in a cycle stay; those out of the cycle are inlined.
func.func private @leaf(%x: i32) -> i32 {
  %0 = arith.muli %x, %x : i32
  return %0 : i32
}
func.func @a(%x: i32) -> i32 {
  %0 = call @b(%x) : (i32) -> i32
  return %0 : i32
}
func.func private @b(%x: i32) -> i32 {
  %0 = call @c(%x) : (i32) -> i32
  return %0 : i32
}
func.func private @c(%x: i32) -> i32 {
  %0 = call @leaf(%x) : (i32) -> i32
  %1 = call @a(%0) : (i32) -> i32
  return %1 : i32
}
// ---- output
module {
  func.func @a(%arg0: i32) -> i32 {
    %0 = call @b(%arg0) : (i32) -> i32
    return %0 : i32
  }
  func.func private @b(%arg0: i32) -> i32 {
    %0 = call @c(%arg0) : (i32) -> i32
    return %0 : i32
  }
  func.func private @c(%arg0: i32) -> i32 {
    %0 = arith.muli %arg0, %arg0 : i32
    %1 = call @a(%0) : (i32) -> i32
    return %1 : i32
  }
}

// ==== A body with an undefined op stays, but gets its own calls inlined.
func.func private @leaf(%x: i32) -> i32 {
  return %x : i32
}
func.func private @opaque(%x: i32) {
  %0 = call @leaf(%x) : (i32) -> i32
  "other.frame"(%0) : (i32) -> ()
  return
}
func.func @f(%x: i32) {
  call @opaque(%x) : (i32) -> ()
  return
}
// ---- output
module {
  func.func private @opaque(%arg0: i32) {
    "other.frame"(%arg0) : (i32) -> ()
    return
  }
  func.func @f(%arg0: i32) {
    call @opaque(%arg0) : (i32) -> ()
    return
  }
}

// ==== A slot of the callee is not allocated anew in each iteration.
llvm.func @use(!llvm.ptr) -> i1
llvm.func @step() -> i1 {
  %one = llvm.mlir.constant(1 : i32) : i32
  %slot = llvm.alloca %one x i32 : (i32) -> !llvm.ptr
  %0 = llvm.call @use(%slot) : (!llvm.ptr) -> i1
  llvm.return %0 : i1
}
llvm.func @f() {
  llvm.br ^loop
^loop:
  %0 = llvm.call @step() : () -> i1
  llvm.cond_br %0, ^loop, ^done
^done:
  llvm.return
}
// ---- output
module {
  llvm.func @use(!llvm.ptr) -> i1
  llvm.func @step() -> i1 {
    %0 = llvm.mlir.constant(1 : i32) : i32
    %1 = llvm.alloca %0 x i32 : (i32) -> !llvm.ptr
    %2 = llvm.call @use(%1) : (!llvm.ptr) -> i1
    llvm.return %2 : i1
  }
  llvm.func @f() {
    %0 = llvm.mlir.constant(1 : i32) : i32
    %1 = llvm.alloca %0 x i32 : (i32) -> !llvm.ptr
    llvm.br ^bb1
  ^bb1:  // 2 preds: ^bb0, ^bb1
    %2 = llvm.mlir.constant(1 : i32) : i32
    %3 = llvm.call @use(%1) : (!llvm.ptr) -> i1
    llvm.cond_br %3, ^bb1, ^bb2
  ^bb2:  // pred: ^bb1
    llvm.return
  }
}

// ==== Inlined ops get call-site locations.
// flags: --inline=default-pipeline= --mlir-print-debuginfo --mlir-print-local-scope
func.func private @inner(%x: f32) -> f32 {
  %0 = arith.negf %x : f32 loc("a.c":1:1)
  return %0 : f32
}
func.func private @outer(%x: f32) -> f32 {
  %0 = call @inner(%x) : (f32) -> f32 loc("a.c":2:2)
  return %0 : f32
}
func.func @f(%x: f32) -> f32 {
  %0 = call @outer(%x) : (f32) -> f32 loc("a.c":3:3)
  return %0 : f32
}
// ---- output
module {
  func.func @f(%arg0: f32 loc("<stdin>":11:14)) -> f32 {
    %0 = arith.negf %arg0 : f32 loc(callsite("a.c":1:1 at callsite("a.c":2:2 at "a.c":3:3)))
    return %0 : f32 loc("<stdin>":13:3)
  } loc("<stdin>":11:1)
} loc("<stdin>":0:0)

// ==== The threshold compares the callee with the caller, and op-pipelines overrides the default.
// flags: --inline='inlining-threshold=70 op-pipelines=func.func(cse)'
func.func private @small(%x: i32) -> i32 {
  return %x : i32
}
func.func private @large(%x: i32) -> i32 {
  %zero = arith.constant 0 : i32
  %0 = arith.addi %x, %zero : i32
  %1 = arith.addi %x, %zero : i32
  %2 = arith.muli %0, %1 : i32
  return %2 : i32
}
func.func @f(%x: i32) -> i32 {
  %0 = call @small(%x) : (i32) -> i32
  %1 = call @large(%0) : (i32) -> i32
  return %1 : i32
}
// ---- output
module {
  func.func private @large(%arg0: i32) -> i32 {
    %c0_i32 = arith.constant 0 : i32
    %0 = arith.addi %arg0, %c0_i32 : i32
    %1 = arith.muli %0, %0 : i32
    return %1 : i32
  }
  func.func @f(%arg0: i32) -> i32 {
    %0 = call @large(%arg0) : (i32) -> i32
    return %0 : i32
  }
}

// ==== An entry of op-pipelines needs its op.
// flags: --inline=op-pipelines=cse
// ---- errors
<command line>:1:3: error: pass 'inline': has 'cse' in op-pipelines; write it as in func.func(cse)
--inline=op-pipelines=cse
  ^

// ==== A body that is too large to copy may still be moved.
// flags: --inline=max-copy-size=1
func.func private @once(%x: f32) -> f32 {
  %0 = math.sin %x : f32
  return %0 : f32
}
func.func private @twice(%x: f32) -> f32 {
  %0 = math.cos %x : f32
  return %0 : f32
}
func.func @f(%x: f32) -> f32 {
  %0 = call @once(%x) : (f32) -> f32
  %1 = call @twice(%0) : (f32) -> f32
  %2 = call @twice(%1) : (f32) -> f32
  return %2 : f32
}
// ---- output
module {
  func.func private @twice(%arg0: f32) -> f32 {
    %0 = math.cos %arg0 : f32
    return %0 : f32
  }
  func.func @f(%arg0: f32) -> f32 {
    %0 = math.sin %arg0 : f32
    %1 = call @twice(%0) : (f32) -> f32
    %2 = call @twice(%1) : (f32) -> f32
    return %2 : f32
  }
}

// ==== A buffer leaves a sequential loop, whose branches would not free it, but not a parallel one.
// flags: --inline
func.func private @use(memref<64xi32>, memref<i32>)
func.func private @step() {
  %buffer = memref.alloca() : memref<64xi32>
  %small = memref.alloca() : memref<i32>
  call @use(%buffer, %small) : (memref<64xi32>, memref<i32>) -> ()
  return
}
func.func @f(%from: index, %to: index, %by: index) {
  scf.parallel (%i) = (%from) to (%to) step (%by) {
    scf.for %j = %from to %to step %by {
      func.call @step() : () -> ()
    }
  }
  return
}
// ---- output
module {
  func.func private @use(memref<64xi32>, memref<i32>)
  func.func @f(%arg0: index, %arg1: index, %arg2: index) {
    scf.parallel (%arg3) = (%arg0) to (%arg1) step (%arg2) {
      %alloca = memref.alloca() : memref<64xi32>
      scf.for %arg4 = %arg0 to %arg1 step %arg2 {
        %alloca_0 = memref.alloca() : memref<i32>
        func.call @use(%alloca, %alloca_0) : (memref<64xi32>, memref<i32>) -> ()
      }
      scf.reduce 
    }
    return
  }
}

// ==== The attributes that a func.func has for LLVM count: a copied argument, and weak linkage.
// flags: --inline --sccp
module {
  func.func private @copies(%arg0: !llvm.ptr {llvm.byval = i32}) {
    %c1_i32 = arith.constant 1 : i32
    llvm.store %c1_i32, %arg0 : i32, !llvm.ptr
    return
  }
  func.func @weak() -> i32 attributes {llvm.linkage = #llvm.linkage<weak>} {
    %c1_i32 = arith.constant 1 : i32
    return %c1_i32 : i32
  }
  func.func @f(%arg0: !llvm.ptr) -> i32 {
    call @copies(%arg0) : (!llvm.ptr) -> ()
    %0 = call @weak() : () -> i32
    return %0 : i32
  }
}
// ---- same
