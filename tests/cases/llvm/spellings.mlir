// ==== An enum may be wrapped in a property, and arrays of structs may nest.
llvm.func @f(%a: i32) {
  %0 = "llvm.add"(%a, %a) <{overflowFlags = #llvm.overflow<nsw>}> : (i32, i32) -> i32
  %1 = llvm.mlir.constant([[[1 : i8], #llvm.zero], #llvm.undef]) : !llvm.array<2 x array<2 x struct<(i8)>>>
  llvm.return
}
// ---- output
module {
  llvm.func @f(%arg0: i32) {
    %0 = llvm.add %arg0, %arg0 overflow<nsw> : i32
    %1 = llvm.mlir.constant([[[1 : i8], #llvm.zero], #llvm.undef]) : !llvm.array<2 x array<2 x struct<(i8)>>>
    llvm.return
  }
}

// ==== An empty comdat can be read back, and an address space may have a name.
module attributes {llvm.data_layout = "pe1(global):64:64-s0:64"} {
  llvm.comdat @empty {
  ^bb0:
  }
}
// ---- output
module attributes {llvm.data_layout = "pe1(global):64:64-s0:64"} {
  llvm.comdat @empty {
  ^bb0:
  }
}
