// ==== An argument by value is copied, and a tail call that may now see the copy loses its mark.
// flags: --inline
llvm.func @use(!llvm.ptr)
llvm.func @callee(%p: !llvm.ptr {llvm.byval = !llvm.array<3 x i32>, llvm.align = 16}) attributes {sym_visibility = "private"} {
  llvm.call tail @use(%p) : (!llvm.ptr) -> ()
  llvm.return
}
llvm.func @f(%p: !llvm.ptr) {
  llvm.call @callee(%p) : (!llvm.ptr) -> ()
  llvm.return
}
// ---- output
module {
  llvm.func @use(!llvm.ptr)
  llvm.func @f(%arg0: !llvm.ptr) {
    %0 = llvm.mlir.constant(12 : i64) : i64
    %1 = llvm.mlir.constant(1 : i64) : i64
    %2 = llvm.alloca %1 x !llvm.array<3 x i32> {alignment = 16 : i64} : (i64) -> !llvm.ptr
    "llvm.intr.memcpy"(%2, %arg0, %0) <{isVolatile = false}> : (!llvm.ptr, !llvm.ptr, i64) -> ()
    llvm.call @use(%2) : (!llvm.ptr) -> ()
    llvm.return
  }
}

// ==== Stack memory of a varying size is freed where the function returned.
llvm.func @use(!llvm.ptr)
llvm.func @callee(%n: i32) attributes {sym_visibility = "private"} {
  %0 = llvm.alloca %n x i8 : (i32) -> !llvm.ptr
  llvm.call @use(%0) : (!llvm.ptr) -> ()
  llvm.return
}
llvm.func @f(%n: i32) {
  llvm.call @callee(%n) : (i32) -> ()
  llvm.return
}
// ---- output
module {
  llvm.func @use(!llvm.ptr)
  llvm.func @f(%arg0: i32) {
    %0 = llvm.intr.stacksave : !llvm.ptr
    %1 = llvm.alloca %arg0 x i8 : (i32) -> !llvm.ptr
    llvm.call @use(%1) : (!llvm.ptr) -> ()
    llvm.intr.stackrestore %0 : !llvm.ptr
    llvm.return
  }
}

// ==== Each copy gets alias scopes of its own.
#scope = #llvm.alias_scope<id = "s", domain = <id = "d">>
llvm.func @callee(%p: !llvm.ptr) attributes {sym_visibility = "private"} {
  llvm.store %p, %p {alias_scopes = [#scope]} : !llvm.ptr, !llvm.ptr
  llvm.return
}
llvm.func @f(%p: !llvm.ptr) {
  llvm.call @callee(%p) : (!llvm.ptr) -> ()
  llvm.call @callee(%p) : (!llvm.ptr) -> ()
  llvm.return
}
// ---- output
#alias_scope_domain = #llvm.alias_scope_domain<id = distinct[0]<>>
#alias_scope_domain1 = #llvm.alias_scope_domain<id = distinct[1]<>>
#alias_scope = #llvm.alias_scope<id = distinct[2]<>, domain = #alias_scope_domain>
#alias_scope1 = #llvm.alias_scope<id = distinct[3]<>, domain = #alias_scope_domain1>
module {
  llvm.func @f(%arg0: !llvm.ptr) {
    llvm.store %arg0, %arg0 {alias_scopes = [#alias_scope]} : !llvm.ptr, !llvm.ptr
    llvm.store %arg0, %arg0 {alias_scopes = [#alias_scope1]} : !llvm.ptr, !llvm.ptr
    llvm.return
  }
}

// ==== These calls stay: the body may be replaced, needs more of the CPU, or calls setjmp.
module {
  llvm.func @setjmp() attributes {passthrough = ["returns_twice"]}
  llvm.func weak @replaceable() {
    llvm.return
  }
  llvm.func @wide() attributes {target_features = #llvm.target_features<["+avx"]>} {
    llvm.return
  }
  llvm.func @guarded() {
    llvm.call @setjmp() : () -> ()
    llvm.return
  }
  llvm.func @refusing() attributes {no_inline} {
    llvm.return
  }
  llvm.func @f() {
    llvm.call @replaceable() : () -> ()
    llvm.call @wide() : () -> ()
    llvm.call @guarded() : () -> ()
    llvm.call @refusing() : () -> ()
    llvm.return
  }
}
// ---- same
