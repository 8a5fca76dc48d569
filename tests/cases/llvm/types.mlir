// ==== Each kind of type.
!pair = !llvm.struct<"pair", (i8, !llvm.ptr)>
llvm.func @plain(!llvm.ptr<0>, !llvm.ptr<7>, !llvm.array<0 x !llvm.array<3 x vector<[2]xf16>>>, !pair, !llvm.array<2 x !pair>)
llvm.func @structs(!llvm.struct<()>, !llvm.struct<packed (i8, ppc_fp128)>, !llvm.struct<"a \"b\"", opaque>, !llvm.struct<"", packed ()>)
llvm.func @others(!llvm.token, !llvm.label, !llvm.metadata, !llvm.x86_amx, !llvm.target<"t">, !llvm.target<"t", i8, ptr, 1, 2>, !llvm.target<"t", 4>)
"test.types"() {a = !llvm.func<void (...)>, b = !llvm.func<struct<(i8)> (ptr, ...)>, c = !llvm.array<2 x struct<(index)>>, d = !llvm.void} : () -> ()
// ---- output
module {
  llvm.func @plain(!llvm.ptr, !llvm.ptr<7>, !llvm.array<0 x array<3 x vector<[2]xf16>>>, !llvm.struct<"pair", (i8, ptr)>, !llvm.array<2 x struct<"pair", (i8, ptr)>>)
  llvm.func @structs(!llvm.struct<()>, !llvm.struct<packed (i8, !llvm.ppc_fp128)>, !llvm.struct<"a \22b\22", opaque>, !llvm.struct<"", packed ()>)
  llvm.func @others(!llvm.token, !llvm.label, !llvm.metadata, !llvm.x86_amx, !llvm.target<"t">, !llvm.target<"t", i8, !llvm.ptr, 1, 2>, !llvm.target<"t", 4>)
  "test.types"() {a = !llvm.func<void (...)>, b = !llvm.func<struct<(i8)> (ptr, ...)>, c = !llvm.array<2 x !llvm.struct<(index)>>, d = !llvm.void} : () -> ()
}

// ==== Structs that contain themselves.
"test.types"() {a = !llvm.struct<"a", (struct<"b", (struct<"a">, i8)>)>, b = !llvm.struct<"b", (struct<"a", (struct<"b">)>, i8)>} : () -> ()
llvm.func @member(%x: !llvm.struct<"list", (i8, array<1 x struct<"list">>)>) {
  %0 = llvm.extractvalue %x[1, 0] : !llvm.struct<"list", (i8, array<1 x struct<"list">>)>
  %1 = llvm.freeze %0 : !llvm.struct<"list", (i8, array<1 x struct<"list">>)>
  llvm.return
}
// ---- output
module {
  "test.types"() {a = !llvm.struct<"a", (struct<"b", (struct<"a">, i8)>)>, b = !llvm.struct<"b", (struct<"a", (struct<"b">)>, i8)>} : () -> ()
  llvm.func @member(%arg0: !llvm.struct<"list", (i8, array<1 x struct<"list">>)>) {
    %0 = llvm.extractvalue %arg0[1, 0] : !llvm.struct<"list", (i8, array<1 x struct<"list">>)> 
    %1 = llvm.freeze %0 : !llvm.struct<"list", (i8, array<1 x struct<"list">>)>
    llvm.return
  }
}
