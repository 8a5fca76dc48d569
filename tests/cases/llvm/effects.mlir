// ==== Assembly that writes through an operand stays, and keeps loads apart. Debug info does not.
// flags: --cse
#variable = #llvm.di_local_variable<scope = #llvm.di_file<"a.c" in "">>
llvm.func @f(%p: !llvm.ptr) -> i32 {
  %0 = llvm.load %p : !llvm.ptr -> i32
  llvm.intr.dbg.value #variable = %0 : i32
  %1 = llvm.load %p : !llvm.ptr -> i32
  llvm.inline_asm "incl $0", "=*m" %p : (!llvm.ptr) -> ()
  %unused = llvm.inline_asm "bswap $0", "=r,0" %1 : (i32) -> i32
  %2 = llvm.load %p : !llvm.ptr -> i32
  %seen = llvm.load volatile %p : !llvm.ptr -> i32
  %3 = llvm.add %1, %2 : i32
  llvm.return %3 : i32
}
// ---- output
#di_file = #llvm.di_file<"a.c" in "">
#di_local_variable = #llvm.di_local_variable<scope = #di_file>
module {
  llvm.func @f(%arg0: !llvm.ptr) -> i32 {
    %0 = llvm.load %arg0 : !llvm.ptr -> i32
    llvm.intr.dbg.value #di_local_variable = %0 : i32
    llvm.inline_asm "incl $0", "=*m" %arg0 : (!llvm.ptr) -> ()
    %1 = llvm.load %arg0 : !llvm.ptr -> i32
    %2 = llvm.load volatile %arg0 : !llvm.ptr -> i32
    %3 = llvm.add %0, %1 : i32
    llvm.return %3 : i32
  }
}

// ==== A strict conversion may set an exception flag.
llvm.func @f(%x: f64) {
  %0 = llvm.intr.experimental.constrained.fptrunc %x upward strict : f64 to f32
  %1 = llvm.intr.experimental.constrained.fptrunc %x upward ignore : f64 to f32
  llvm.return
}
// ---- output
module {
  llvm.func @f(%arg0: f64) {
    %0 = llvm.intr.experimental.constrained.fptrunc %arg0 upward strict : f64 to f32
    llvm.return
  }
}

// ==== A remainder leaves a loop only if it cannot trap.
// flags: --loop-invariant-code-motion
func.func @f(%n: index, %a: i32, %p: !llvm.ptr) {
  %seven = llvm.mlir.constant(7 : i32) : i32
  %minus = llvm.mlir.constant(-1 : i32) : i32
  scf.for %i = %n to %n step %n {
    %0 = llvm.srem %a, %seven : i32
    %1 = llvm.srem %0, %minus : i32
    %2 = llvm.urem %0, %a : i32
  }
  return
}
// ---- output
module {
  func.func @f(%arg0: index, %arg1: i32, %arg2: !llvm.ptr) {
    %0 = llvm.mlir.constant(7 : i32) : i32
    %1 = llvm.mlir.constant(-1 : i32) : i32
    %2 = llvm.srem %arg1, %0 : i32
    scf.for %arg3 = %arg0 to %arg0 step %arg0 {
      %3 = llvm.srem %2, %1 : i32
      %4 = llvm.urem %2, %arg1 : i32
    }
    return
  }
}

// ==== Constants flow along the branch that is taken.
// flags: --sccp
llvm.func @f(%a: i8) -> i8 {
  %two = llvm.mlir.constant(2 : i8) : i8
  llvm.switch %two : i8, ^end(%a : i8) [1: ^end(%a : i8), 2: ^end(%two : i8)]
^end(%x: i8):
  %0 = llvm.mul %x, %x : i8
  llvm.return %0 : i8
}
// ---- output
module {
  llvm.func @f(%arg0: i8) -> i8 {
    %0 = llvm.mlir.constant(4 : i8) : i8
    %1 = llvm.mlir.constant(2 : i8) : i8
    llvm.switch %1 : i8, ^bb1(%arg0 : i8) [
      1: ^bb1(%arg0 : i8),
      2: ^bb1(%1 : i8)
    ]
  ^bb1(%2: i8):  // 3 preds: ^bb0, ^bb0, ^bb0
    llvm.return %0 : i8
  }
}

// ==== The result of a forced tail call is returned, even if it is known.
// flags: --sccp
module {
  llvm.func @one() -> i32 {
    %0 = llvm.mlir.constant(1 : i32) : i32
    llvm.return %0 : i32
  }
  llvm.func @f() -> i32 {
    %0 = llvm.call musttail @one() : () -> i32
    llvm.return %0 : i32
  }
}
// ---- same
