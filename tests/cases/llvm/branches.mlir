// ==== A branch on a constant takes its side, and keeps its loop's annotation.
// flags: --canonicalize
llvm.func @use(i32)
llvm.func @f(%a: i32, %b: i32) {
  %true = llvm.mlir.constant(true) : i1
  %two = llvm.mlir.constant(2 : i32) : i32
  llvm.switch %two : i32, ^end [1: ^loop(%a : i32), 2: ^loop(%b : i32)]
^loop(%x: i32):
  llvm.call @use(%x) : (i32) -> ()
  llvm.cond_br %true, ^loop(%two : i32), ^end {loop_annotation = #llvm.loop_annotation<mustProgress = true>}
^end:
  llvm.return
}
// ---- output
#loop_annotation = #llvm.loop_annotation<mustProgress = true>
module {
  llvm.func @use(i32)
  llvm.func @f(%arg0: i32, %arg1: i32) {
    %0 = llvm.mlir.constant(2 : i32) : i32
    llvm.br ^bb1(%arg1 : i32)
  ^bb1(%1: i32):  // 2 preds: ^bb0, ^bb1
    llvm.call @use(%1) : (i32) -> ()
    llvm.br ^bb1(%0 : i32) {loop_annotation = #loop_annotation}
  }
}

// ==== A block whose address is taken stays reachable.
// flags: --canonicalize
llvm.func @f() -> !llvm.ptr {
  %true = llvm.mlir.constant(true) : i1
  %label = llvm.blockaddress <function = @f, tag = <id = 0>> : !llvm.ptr
  llvm.cond_br %true, ^end, ^tagged
^tagged:
  llvm.blocktag <id = 0>
  llvm.br ^end
^end:
  llvm.return %label : !llvm.ptr
}
// ---- output
module {
  llvm.func @f() -> !llvm.ptr {
    %0 = llvm.mlir.constant(true) : i1
    %1 = llvm.blockaddress <function = @f, tag = <id = 0>> : !llvm.ptr
    llvm.cond_br %0, ^bb2, ^bb1
  ^bb1:  // pred: ^bb0
    llvm.blocktag <id = 0>
    llvm.br ^bb2
  ^bb2:  // 2 preds: ^bb0, ^bb1
    llvm.return %1 : !llvm.ptr
  }
}

// ==== Blocks that only jump on are skipped, but not in a circle.
// flags: --canonicalize
llvm.func @f(%a: i32, %b: i32) -> i32 {
  llvm.switch %a : i32, ^first [1: ^end(%a : i32), 2: ^ping]
^first:
  llvm.br ^second
^second:
  llvm.br ^end(%b : i32)
^ping:
  llvm.br ^pong
^pong:
  llvm.br ^ping
^end(%x: i32):
  llvm.return %x : i32
}
// ---- output
module {
  llvm.func @f(%arg0: i32, %arg1: i32) -> i32 {
    llvm.switch %arg0 : i32, ^bb3(%arg1 : i32) [
      1: ^bb3(%arg0 : i32),
      2: ^bb1
    ]
  ^bb1:  // 2 preds: ^bb0, ^bb2
    llvm.br ^bb2
  ^bb2:  // pred: ^bb1
    llvm.br ^bb1
  ^bb3(%0: i32):  // 2 preds: ^bb0, ^bb0
    llvm.return %0 : i32
  }
}
