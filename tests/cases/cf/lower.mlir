// ==== Branches convert their successors' arguments.
// flags: --convert-cf-to-llvm --convert-ub-to-llvm
func.func @f(%c: i1, %u: ui8) {
  %p = ub.poison : index
  cf.cond_br %c weights([1, 9]), ^loop(%p : index), ^never
^loop(%i: index):
  cf.switch %u : ui8, [default: ^never, 200: ^loop(%i : index), 3: ^next]
^next:
  cf.br ^loop(%i : index)
^never:
  ub.unreachable
}
// ---- output
module {
  func.func @f(%arg0: i1, %arg1: ui8) {
    %0 = builtin.unrealized_conversion_cast %arg1 : ui8 to i8
    %1 = llvm.mlir.poison : i64
    llvm.cond_br %arg0 weights([1, 9]), ^bb1(%1 : i64), ^bb3
  ^bb1(%2: i64):  // 3 preds: ^bb0, ^bb1, ^bb2
    llvm.switch %0 : i8, ^bb3 [
      -56: ^bb1(%2 : i64),
      3: ^bb2
    ]
  ^bb2:  // pred: ^bb1
    llvm.br ^bb1(%2 : i64)
  ^bb3:  // 2 preds: ^bb0, ^bb1
    llvm.unreachable
  }
}

// ==== Each assertion gets its own message, and the module's `puts` is used.
llvm.func @puts(!llvm.ptr) -> i32
llvm.func @assert_msg_0()
func.func @f(%c: i1, %d: i1) {
  cf.assert %c, "first"
  cf.assert %d, "second"
  return
}
// ---- output
module {
  llvm.mlir.global private constant @assert_msg_1("first\00") {addr_space = 0 : i32}
  llvm.mlir.global private constant @assert_msg("second\00") {addr_space = 0 : i32}
  llvm.func @abort()
  llvm.func @puts(!llvm.ptr) -> i32
  llvm.func @assert_msg_0()
  func.func @f(%arg0: i1, %arg1: i1) {
    llvm.cond_br %arg0, ^bb1, ^bb4
  ^bb1:  // pred: ^bb0
    llvm.cond_br %arg1, ^bb2, ^bb3
  ^bb2:  // pred: ^bb1
    return
  ^bb3:  // pred: ^bb1
    %0 = llvm.mlir.addressof @assert_msg : !llvm.ptr
    %1 = llvm.call @puts(%0) : (!llvm.ptr) -> i32
    llvm.call @abort() : () -> ()
    llvm.unreachable
  ^bb4:  // pred: ^bb0
    %2 = llvm.mlir.addressof @assert_msg_1 : !llvm.ptr
    %3 = llvm.call @puts(%2) : (!llvm.ptr) -> i32
    llvm.call @abort() : () -> ()
    llvm.unreachable
  }
}
