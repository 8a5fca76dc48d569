// ==== Arithmetic, comparisons and casts.
llvm.func @arithmetic(%a: i32, %f: f32, %v: vector<2xi32>, %p: !llvm.ptr, %c: i1, %w: vector<[2]xi32>) {
  %0 = llvm.add %a, %a overflow<nsw, nuw> : i32
  %1 = llvm.sub %v, %v overflow<nuw> {tag} : vector<2xi32>
  %2 = llvm.mul %a, %a : i32
  %3 = llvm.shl %a, %a overflow<none> : i32
  %4 = llvm.lshr exact %a, %a : i32
  %5 = llvm.ashr %a, %a : i32
  %6 = llvm.udiv exact %a, %a : i32
  %7 = llvm.sdiv %a, %a : i32
  %8 = llvm.urem %a, %a : i32
  %9 = llvm.srem %a, %a : i32
  %10 = llvm.and %a, %a : i32
  %11 = llvm.or disjoint %a, %a : i32
  %12 = llvm.xor %a, %a : i32
  %13 = llvm.fadd %f, %f {fastmathFlags = #llvm.fastmath<fast>} : f32
  %14 = llvm.fsub %f, %f {fastmathFlags = #llvm.fastmath<none>} : f32
  %15 = llvm.fmul %f, %f {fastmathFlags = #llvm.fastmath<contract, nsz>} : f32
  %16 = llvm.fdiv %f, %f : f32
  %17 = llvm.frem %f, %f : f32
  %18 = llvm.fneg %f : f32
  %19 = llvm.icmp "ule" %w, %w : vector<[2]xi32>
  %20 = llvm.icmp "ne" %p, %p : !llvm.ptr
  %21 = llvm.fcmp "_true" %f, %f {fastmathFlags = #llvm.fastmath<nnan>} : f32
  %22 = llvm.select %c, %a, %a : i1, i32
  %23 = llvm.freeze %p : !llvm.ptr
  %24 = llvm.sext %a : i32 to i64
  %25 = llvm.zext nneg %v : vector<2xi32> to vector<2xi33>
  %26 = llvm.trunc %a overflow<nsw> : i32 to i8
  %27 = llvm.sitofp %a : i32 to f16
  %28 = llvm.uitofp nneg %a : i32 to bf16
  %29 = llvm.fptosi %f : f32 to i8
  %30 = llvm.fptoui %f : f32 to i8
  %31 = llvm.fpext %f : f32 to !llvm.ppc_fp128
  %32 = llvm.fptrunc %f : f32 to f16
  %33 = llvm.ptrtoint %p : !llvm.ptr to i64
  %34 = llvm.inttoptr %a dereferenceable<bytes = 4, mayBeNull = true> : i32 to !llvm.ptr
  %35 = llvm.bitcast %v : vector<2xi32> to f64
  %36 = llvm.addrspacecast %p : !llvm.ptr to !llvm.ptr<3>
  llvm.return
}
// ---- output
module {
  llvm.func @arithmetic(%arg0: i32, %arg1: f32, %arg2: vector<2xi32>, %arg3: !llvm.ptr, %arg4: i1, %arg5: vector<[2]xi32>) {
    %0 = llvm.add %arg0, %arg0 overflow<nsw, nuw> : i32
    %1 = llvm.sub %arg2, %arg2 overflow<nuw> {tag} : vector<2xi32>
    %2 = llvm.mul %arg0, %arg0 : i32
    %3 = llvm.shl %arg0, %arg0 : i32
    %4 = llvm.lshr exact %arg0, %arg0 : i32
    %5 = llvm.ashr %arg0, %arg0 : i32
    %6 = llvm.udiv exact %arg0, %arg0 : i32
    %7 = llvm.sdiv %arg0, %arg0 : i32
    %8 = llvm.urem %arg0, %arg0 : i32
    %9 = llvm.srem %arg0, %arg0 : i32
    %10 = llvm.and %arg0, %arg0 : i32
    %11 = llvm.or disjoint %arg0, %arg0 : i32
    %12 = llvm.xor %arg0, %arg0 : i32
    %13 = llvm.fadd %arg1, %arg1 {fastmathFlags = #llvm.fastmath<fast>} : f32
    %14 = llvm.fsub %arg1, %arg1 : f32
    %15 = llvm.fmul %arg1, %arg1 {fastmathFlags = #llvm.fastmath<nsz, contract>} : f32
    %16 = llvm.fdiv %arg1, %arg1 : f32
    %17 = llvm.frem %arg1, %arg1 : f32
    %18 = llvm.fneg %arg1 : f32
    %19 = llvm.icmp "ule" %arg5, %arg5 : vector<[2]xi32>
    %20 = llvm.icmp "ne" %arg3, %arg3 : !llvm.ptr
    %21 = llvm.fcmp "_true" %arg1, %arg1 {fastmathFlags = #llvm.fastmath<nnan>} : f32
    %22 = llvm.select %arg4, %arg0, %arg0 : i1, i32
    %23 = llvm.freeze %arg3 : !llvm.ptr
    %24 = llvm.sext %arg0 : i32 to i64
    %25 = llvm.zext nneg %arg2 : vector<2xi32> to vector<2xi33>
    %26 = llvm.trunc %arg0 overflow<nsw> : i32 to i8
    %27 = llvm.sitofp %arg0 : i32 to f16
    %28 = llvm.uitofp nneg %arg0 : i32 to bf16
    %29 = llvm.fptosi %arg1 : f32 to i8
    %30 = llvm.fptoui %arg1 : f32 to i8
    %31 = llvm.fpext %arg1 : f32 to !llvm.ppc_fp128
    %32 = llvm.fptrunc %arg1 : f32 to f16
    %33 = llvm.ptrtoint %arg3 : !llvm.ptr to i64
    %34 = llvm.inttoptr %arg0 dereferenceable<bytes = 4, mayBeNull = true> : i32 to !llvm.ptr
    %35 = llvm.bitcast %arg2 : vector<2xi32> to f64
    %36 = llvm.addrspacecast %arg3 : !llvm.ptr to !llvm.ptr<3>
    llvm.return
  }
}

// ==== Memory and atomics.
llvm.func @memory(%p: !llvm.ptr, %q: !llvm.ptr<1>, %a: i32, %f: f32, %v: vector<2xi64>) {
  %0 = llvm.alloca %a x i32 {alignment = 0} : (i32) -> !llvm.ptr
  %1 = llvm.alloca inalloca %a x !llvm.array<2 x ptr> {alignment = 16} : (i32) -> !llvm.ptr<5>
  %2 = llvm.getelementptr inbounds|nuw %p[%a, 1, -2] : (!llvm.ptr, i32) -> !llvm.ptr, !llvm.struct<(i8, array<4 x i8>)>
  %3 = llvm.getelementptr nusw %p[%v] : (!llvm.ptr, vector<2xi64>) -> vector<2x!llvm.ptr>, f32
  %4 = llvm.load volatile %q atomic syncscope("agent") acquire invariant invariant_group {alignment = 4, nontemporal} : !llvm.ptr<1> -> i32
  %5 = llvm.load %p dereferenceable<bytes = 8> : !llvm.ptr -> !llvm.ptr
  llvm.store volatile %f, %p atomic release invariant_group {alignment = 4} : f32, !llvm.ptr
  %6 = llvm.atomicrmw volatile _and %p, %a syncscope("one") seq_cst {alignment = 4} : !llvm.ptr, i32
  %7 = llvm.atomicrmw fmaximum %q, %f monotonic : !llvm.ptr<1>, f32
  %8 = llvm.cmpxchg weak volatile %p, %a, %a acq_rel monotonic : !llvm.ptr, i32
  llvm.fence syncscope("one") release
  llvm.fence seq_cst
  %9 = llvm.va_arg %p : (!llvm.ptr) -> f64
  llvm.return
}
// ---- output
module {
  llvm.func @memory(%arg0: !llvm.ptr, %arg1: !llvm.ptr<1>, %arg2: i32, %arg3: f32, %arg4: vector<2xi64>) {
    %0 = llvm.alloca %arg2 x i32 : (i32) -> !llvm.ptr
    %1 = llvm.alloca inalloca %arg2 x !llvm.array<2 x ptr> {alignment = 16 : i64} : (i32) -> !llvm.ptr<5>
    %2 = llvm.getelementptr inbounds|nuw %arg0[%arg2, 1, -2] : (!llvm.ptr, i32) -> !llvm.ptr, !llvm.struct<(i8, array<4 x i8>)>
    %3 = llvm.getelementptr nusw %arg0[%arg4] : (!llvm.ptr, vector<2xi64>) -> vector<2x!llvm.ptr>, f32
    %4 = llvm.load volatile %arg1 atomic syncscope("agent") acquire invariant invariant_group {alignment = 4 : i64, nontemporal} : !llvm.ptr<1> -> i32
    %5 = llvm.load %arg0 dereferenceable<bytes = 8> : !llvm.ptr -> !llvm.ptr
    llvm.store volatile %arg3, %arg0 atomic release invariant_group {alignment = 4 : i64} : f32, !llvm.ptr
    %6 = llvm.atomicrmw volatile _and %arg0, %arg2 syncscope("one") seq_cst {alignment = 4 : i64} : !llvm.ptr, i32
    %7 = llvm.atomicrmw fmaximum %arg1, %arg3 monotonic : !llvm.ptr<1>, f32
    %8 = llvm.cmpxchg weak volatile %arg0, %arg2, %arg2 acq_rel monotonic : !llvm.ptr, i32
    llvm.fence syncscope("one") release
    llvm.fence seq_cst
    %9 = llvm.va_arg %arg0 : (!llvm.ptr) -> f64
    llvm.return
  }
}

// ==== Aggregates, vectors and constants.
llvm.func @values(%s: !llvm.struct<(i8, array<2 x f32>)>, %v: vector<2xf32>, %f: f32, %i: i8, %w: vector<[2]xi8>) {
  %0 = llvm.extractvalue %s[1, 0] : !llvm.struct<(i8, array<2 x f32>)>
  %1 = llvm.insertvalue %i, %s[0] : !llvm.struct<(i8, array<2 x f32>)>
  %2 = llvm.extractelement %v[%i : i8] : vector<2xf32>
  %3 = llvm.insertelement %f, %v[%i : i8] : vector<2xf32>
  %4 = llvm.shufflevector %v, %v [3, -1, 0] : vector<2xf32>
  %5 = llvm.shufflevector %w, %w [0, 0] : vector<[2]xi8>
  %6 = llvm.mlir.constant(1 : index) : i64
  %7 = llvm.mlir.constant(true) : i1
  %8 = llvm.mlir.constant(1.5 : f8E4M3FN) : i8
  %9 = llvm.mlir.constant("ab") : !llvm.array<2 x i8>
  %10 = llvm.mlir.constant(dense<1.0> : vector<2x2xf32>) : !llvm.array<2 x vector<2xf32>>
  %11 = llvm.mlir.constant([1 : i8, 2.0 : f32]) : !llvm.struct<(i8, f32)>
  %12 = llvm.mlir.constant([[1 : i8], #llvm.zero]) : !llvm.array<2 x struct<(i8)>>
  %13 = llvm.mlir.constant(dense<3> : vector<[2]xi8>) : vector<[2]xi8>
  %14 = llvm.mlir.undef : i8
  %15 = llvm.mlir.poison : !llvm.ptr
  %16 = llvm.mlir.zero : !llvm.target<"spirv.Event">
  %17 = llvm.mlir.none : !llvm.token
  llvm.return
}
// ---- output
module {
  llvm.func @values(%arg0: !llvm.struct<(i8, array<2 x f32>)>, %arg1: vector<2xf32>, %arg2: f32, %arg3: i8, %arg4: vector<[2]xi8>) {
    %0 = llvm.extractvalue %arg0[1, 0] : !llvm.struct<(i8, array<2 x f32>)> 
    %1 = llvm.insertvalue %arg3, %arg0[0] : !llvm.struct<(i8, array<2 x f32>)> 
    %2 = llvm.extractelement %arg1[%arg3 : i8] : vector<2xf32>
    %3 = llvm.insertelement %arg2, %arg1[%arg3 : i8] : vector<2xf32>
    %4 = llvm.shufflevector %arg1, %arg1 [3, -1, 0] : vector<2xf32> 
    %5 = llvm.shufflevector %arg4, %arg4 [0, 0] : vector<[2]xi8> 
    %6 = llvm.mlir.constant(1 : index) : i64
    %7 = llvm.mlir.constant(true) : i1
    %8 = llvm.mlir.constant(1.500000e+00 : f8E4M3FN) : i8
    %9 = llvm.mlir.constant("ab") : !llvm.array<2 x i8>
    %10 = llvm.mlir.constant(dense<1.000000e+00> : vector<2x2xf32>) : !llvm.array<2 x vector<2xf32>>
    %11 = llvm.mlir.constant([1 : i8, 2.000000e+00 : f32]) : !llvm.struct<(i8, f32)>
    %12 = llvm.mlir.constant([[1 : i8], #llvm.zero]) : !llvm.array<2 x struct<(i8)>>
    %13 = llvm.mlir.constant(dense<3> : vector<[2]xi8>) : vector<[2]xi8>
    %14 = llvm.mlir.undef : i8
    %15 = llvm.mlir.poison : !llvm.ptr
    %16 = llvm.mlir.zero : !llvm.target<"spirv.Event">
    %17 = llvm.mlir.none : !llvm.token
    llvm.return
  }
}

// ==== Branches.
llvm.func @branches(%c: i1, %a: i8, %p: !llvm.ptr, %q: !llvm.ptr<1>, %w: i128) -> i8 {
  %0 = llvm.blockaddress <function = @branches, tag = <id = 1>> : !llvm.ptr
  llvm.cond_br %c weights([1, 9]), ^a, ^b(%a : i8)
^a:
  llvm.blocktag <id = 1>
  llvm.switch %a : i8, ^c [ -1: ^b(%a : i8), 200: ^a, 3: ^e(%a, %c : i8, i1) ] {branch_weights = array<i32: 1, 2, 3, 4>}
^b(%x: i8):
  llvm.indirectbr %p : !llvm.ptr, [^a, ^b(%x : i8)]
^c:
  llvm.switch %c : i1, ^b(%a : i8) []
^d:
  llvm.unreachable
^e(%y: i8, %z: i1):
  llvm.blocktag <id = 2>
  llvm.br ^f
^f:
  llvm.return %y : i8
}
// ---- output
module {
  llvm.func @branches(%arg0: i1, %arg1: i8, %arg2: !llvm.ptr, %arg3: !llvm.ptr<1>, %arg4: i128) -> i8 {
    %0 = llvm.blockaddress <function = @branches, tag = <id = 1>> : !llvm.ptr
    llvm.cond_br %arg0 weights([1, 9]), ^bb1, ^bb2(%arg1 : i8)
  ^bb1:  // 3 preds: ^bb0, ^bb1, ^bb2
    llvm.blocktag <id = 1>
    llvm.switch %arg1 : i8, ^bb3 [
      -1: ^bb2(%arg1 : i8),
      -56: ^bb1,
      3: ^bb5(%arg1, %arg0 : i8, i1)
    ] {branch_weights = array<i32: 1, 2, 3, 4>}
  ^bb2(%1: i8):  // 4 preds: ^bb0, ^bb1, ^bb2, ^bb3
    llvm.indirectbr %arg2 : !llvm.ptr, [
    ^bb1,
    ^bb2(%1 : i8)
    ]
  ^bb3:  // pred: ^bb1
    llvm.switch %arg0 : i1, ^bb2(%arg1 : i8) [
    ]
  ^bb4:  // no predecessors
    llvm.unreachable
  ^bb5(%2: i8, %3: i1):  // pred: ^bb1
    llvm.blocktag <id = 2>
    llvm.br ^bb6
  ^bb6:  // pred: ^bb5
    llvm.return %2 : i8
  }
}

// ==== Calls, assembly and exceptions.
llvm.func @log(i32, ...) -> i32
llvm.func fastcc @quick(!llvm.ptr {llvm.nonnull})
llvm.func @personality(...) -> i32
llvm.func @calls(%a: i32, %p: !llvm.ptr, %t: !llvm.array<1 x ptr>) attributes {personality = @personality} {
  %null = llvm.mlir.zero : !llvm.ptr
  %0 = llvm.call tail @log(%a, %p) vararg(!llvm.func<i32 (i32, ...)>) : (i32 {llvm.signext}, !llvm.ptr) -> (i32 {llvm.noundef})
  llvm.call fastcc notail @quick(%p) ["deopt"(%a, %p : i32, !llvm.ptr), "cold"()] {no_unwind} : (!llvm.ptr) -> ()
  %1 = llvm.call %p(%a) {fastmathFlags = #llvm.fastmath<nsz>} : !llvm.ptr, (i32) -> f32
  %2 = llvm.call_intrinsic "llvm.smax"(%a, %a) ["tag"(%a : i32)] : (i32, i32 {llvm.noundef}) -> i32
  llvm.call_intrinsic "llvm.donothing"() : () -> ()
  %3 = llvm.inline_asm has_side_effects is_align_stack tail_call_kind = <tail> asm_dialect = intel operand_attrs = [{}] "bswap $0", "=r,r" %a : (i32) -> i32
  llvm.inline_asm "nop", "" : () -> ()
  %4 = llvm.invoke @log(%a) to ^ok(%a : i32) unwind ^pad vararg(!llvm.func<i32 (i32, ...)>) : (i32) -> i32
^ok(%r: i32):
  llvm.invoke coldcc %p() to ^done unwind ^other(%a : i32) ["b"()] {branch_weights = array<i32: 9, 1>} : !llvm.ptr, () -> ()
^done:
  llvm.return
^pad:
  %5 = llvm.landingpad (catch %null : !llvm.ptr) (filter %t : !llvm.array<1 x ptr>) : !llvm.struct<(ptr, i32)>
  llvm.resume %5 : !llvm.struct<(ptr, i32)>
^other(%u: i32):
  %6 = llvm.landingpad cleanup : !llvm.struct<(ptr, i32)>
  llvm.unreachable
}
// ---- output
module {
  llvm.func @log(i32, ...) -> i32
  llvm.func fastcc @quick(!llvm.ptr {llvm.nonnull})
  llvm.func @personality(...) -> i32
  llvm.func @calls(%arg0: i32, %arg1: !llvm.ptr, %arg2: !llvm.array<1 x ptr>) attributes {personality = @personality} {
    %0 = llvm.mlir.zero : !llvm.ptr
    %1 = llvm.call tail @log(%arg0, %arg1) vararg(!llvm.func<i32 (i32, ...)>) : (i32 {llvm.signext}, !llvm.ptr) -> (i32 {llvm.noundef})
    llvm.call fastcc notail @quick(%arg1) ["deopt"(%arg0, %arg1 : i32, !llvm.ptr), "cold"()] {no_unwind} : (!llvm.ptr) -> ()
    %2 = llvm.call %arg1(%arg0) {fastmathFlags = #llvm.fastmath<nsz>} : !llvm.ptr, (i32) -> f32
    %3 = llvm.call_intrinsic "llvm.smax"(%arg0, %arg0) ["tag"(%arg0 : i32)] : (i32, i32 {llvm.noundef}) -> i32
    llvm.call_intrinsic "llvm.donothing"() : () -> ()
    %4 = llvm.inline_asm has_side_effects is_align_stack tail_call_kind = <tail> asm_dialect = intel operand_attrs = [{}] "bswap $0", "=r,r" %arg0 : (i32) -> i32
    llvm.inline_asm "nop", ""  : () -> ()
    %5 = llvm.invoke @log(%arg0) to ^bb1(%arg0 : i32) unwind ^bb3 vararg(!llvm.func<i32 (i32, ...)>) : (i32) -> i32
  ^bb1(%6: i32):  // pred: ^bb0
    llvm.invoke coldcc %arg1() to ^bb2 unwind ^bb4(%arg0 : i32) ["b"()] {branch_weights = array<i32: 9, 1>} : !llvm.ptr, () -> ()
  ^bb2:  // pred: ^bb1
    llvm.return
  ^bb3:  // pred: ^bb0
    %7 = llvm.landingpad (catch %0 : !llvm.ptr) (filter %arg2 : !llvm.array<1 x ptr>) : !llvm.struct<(ptr, i32)>
    llvm.resume %7 : !llvm.struct<(ptr, i32)>
  ^bb4(%8: i32):  // pred: ^bb1
    %9 = llvm.landingpad cleanup : !llvm.struct<(ptr, i32)>
    llvm.unreachable
  }
}

// ==== An op of a later release is kept in the generic form.
module {
  "llvm.intr.novelty"() <{level = 2 : i32}> : () -> ()
}
// ---- same

// ==== In the custom form it is taken for a slip.
llvm.retrun
// ---- errors
<stdin>:2:1: error: the dialect 'llvm' has no op 'llvm.retrun'; did you mean 'llvm.return'?
llvm.retrun
^

// ==== The generic form holds flags as integers, and shows the defaults.
// flags: --mlir-print-op-generic
llvm.func @f(%a: i32, %p: !llvm.ptr) {
  %0 = llvm.add %a, %a overflow<nuw> : i32
  %1 = llvm.getelementptr inbounds %p[%a, 1] : (!llvm.ptr, i32) -> !llvm.ptr, !llvm.array<2 x i8>
  llvm.call @f(%0, %1) : (i32, !llvm.ptr) -> ()
  llvm.return
}
// ---- output
"builtin.module"() ({
  "llvm.func"() <{CConv = #llvm.cconv<ccc>, function_type = !llvm.func<void (i32, ptr)>, linkage = #llvm.linkage<external>, sym_name = "f", unnamed_addr = 0 : i64, visibility_ = 0 : i64}> ({
  ^bb0(%arg0: i32, %arg1: !llvm.ptr):
    %0 = "llvm.add"(%arg0, %arg0) <{overflowFlags = 2 : i32}> : (i32, i32) -> i32
    %1 = "llvm.getelementptr"(%arg1, %arg0) <{elem_type = !llvm.array<2 x i8>, noWrapFlags = 3 : i32, rawConstantIndices = array<i32: -2147483648, 1>}> : (!llvm.ptr, i32) -> !llvm.ptr
    "llvm.call"(%0, %1) <{CConv = #llvm.cconv<ccc>, TailCallKind = #llvm.tailcallkind<none>, callee = @f, fastmathFlags = #llvm.fastmath<none>, op_bundle_sizes = array<i32>, operandSegmentSizes = array<i32: 2, 0>}> : (i32, !llvm.ptr) -> ()
    "llvm.return"() : () -> ()
  }) : () -> ()
}) : () -> ()
