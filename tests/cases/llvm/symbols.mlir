// ==== Globals, aliases, ifuncs and comdats.
llvm.comdat @groups {
  llvm.comdat_selector @first any
  llvm.comdat_selector @second nodeduplicate
}
llvm.mlir.global internal hidden thread_local unnamed_addr constant @count(1 : i32) comdat(@groups::@first) {dso_local, alignment = 8, section = ".data"} : i32
llvm.mlir.global @text("ab\00")
llvm.mlir.global common @zeros(dense<0> : tensor<2xi8>) {addr_space = 3 : i32} : !llvm.array<2 x i8>
llvm.mlir.global appending protected local_unnamed_addr @list() {externally_initialized} : !llvm.array<0 x ptr>
llvm.mlir.global private @computed() : !llvm.ptr<3> {
  %0 = llvm.mlir.addressof @zeros : !llvm.ptr<3>
  llvm.return %0 : !llvm.ptr<3>
}
llvm.mlir.alias weak_odr hidden thread_local unnamed_addr @other {dso_local} : !llvm.func<ptr ()> {
  %0 = llvm.mlir.addressof @resolve : !llvm.ptr
  llvm.return %0 : !llvm.ptr
}
llvm.func @resolve() -> !llvm.ptr {
  %0 = llvm.dso_local_equivalent @other : !llvm.ptr
  llvm.call @chosen() : () -> ()
  llvm.return %0 : !llvm.ptr
}
llvm.mlir.ifunc internal hidden local_unnamed_addr @chosen : !llvm.func<void ()>, !llvm.ptr @resolve {dso_local}
llvm.mlir.global_ctors ctors = [@resolve], priorities = [1 : i32], data = [@count]
llvm.mlir.global_dtors dtors = [@resolve], priorities = [65535 : i32], data = [#llvm.zero]
llvm.linker_options ["-lm"]
// ---- output
module {
  llvm.comdat @groups {
    llvm.comdat_selector @first any
    llvm.comdat_selector @second nodeduplicate
  }
  llvm.mlir.global internal hidden thread_local unnamed_addr constant @count(1 : i32) comdat(@groups::@first) {addr_space = 0 : i32, alignment = 8 : i64, dso_local, section = ".data"} : i32
  llvm.mlir.global external @text("ab\00") {addr_space = 0 : i32}
  llvm.mlir.global common @zeros(dense<0> : tensor<2xi8>) {addr_space = 3 : i32} : !llvm.array<2 x i8>
  llvm.mlir.global appending protected local_unnamed_addr @list() {addr_space = 0 : i32, externally_initialized} : !llvm.array<0 x ptr>
  llvm.mlir.global private @computed() {addr_space = 0 : i32} : !llvm.ptr<3> {
    %0 = llvm.mlir.addressof @zeros : !llvm.ptr<3>
    llvm.return %0 : !llvm.ptr<3>
  }
  llvm.mlir.alias weak_odr hidden thread_local unnamed_addr @other {dso_local} : !llvm.func<ptr ()> {
    %0 = llvm.mlir.addressof @resolve : !llvm.ptr
    llvm.return %0 : !llvm.ptr
  }
  llvm.func @resolve() -> !llvm.ptr {
    %0 = llvm.dso_local_equivalent @other : !llvm.ptr
    llvm.call @chosen() : () -> ()
    llvm.return %0 : !llvm.ptr
  }
  llvm.mlir.ifunc internal hidden local_unnamed_addr @chosen : !llvm.func<void ()>, !llvm.ptr @resolve {dso_local}
  llvm.mlir.global_ctors ctors = [@resolve], priorities = [1 : i32], data = [@count]
  llvm.mlir.global_dtors dtors = [@resolve], priorities = [65535 : i32], data = [#llvm.zero]
  llvm.linker_options ["-lm"]
}

// ==== Functions.
llvm.comdat @groups {
  llvm.comdat_selector @first largest
}
llvm.func extern_weak @declared(i32 {llvm.signext}, !llvm.ptr {llvm.byval = i64, llvm.align = 8}, ...) -> (!llvm.ptr {llvm.noalias})
llvm.func @nothing() -> !llvm.void attributes {sym_visibility = "private"}
llvm.func linkonce_odr protected local_unnamed_addr x86_stdcallcc @defined(%a: i8 {llvm.range = #llvm.constant_range<i8, -1, 5>}) vscale_range(1, 16) comdat(@groups::@first) attributes {
    no_inline, optimize_none, frame_pointer = #llvm.framePointerKind<"non-leaf">, uwtable_kind = #llvm.uwtableKind<async>,
    passthrough = ["cold", ["key", "value"]], target_cpu = "x86-64", target_features = #llvm.target_features<["+sse2", "-avx"]>,
    memory_effects = #llvm.memory_effects<other = none, argMem = read, inaccessibleMem = write, errnoMem = readwrite, targetMem0 = none, targetMem1 = none>,
    vec_type_hint = #llvm.vec_type_hint<hint = vector<2xi8>, is_signed = true>, no_nans_fp_math = false, function_entry_count = 7} {
  llvm.return
}
// ---- output
module {
  llvm.comdat @groups {
    llvm.comdat_selector @first largest
  }
  llvm.func extern_weak @declared(i32 {llvm.signext}, !llvm.ptr {llvm.align = 8 : i64, llvm.byval = i64}, ...) -> (!llvm.ptr {llvm.noalias})
  llvm.func @nothing() attributes {sym_visibility = "private"}
  llvm.func linkonce_odr protected local_unnamed_addr x86_stdcallcc @defined(%arg0: i8 {llvm.range = #llvm.constant_range<i8, -1, 5>}) vscale_range(1, 16) comdat(@groups::@first) attributes {frame_pointer = #llvm.framePointerKind<"non-leaf">, function_entry_count = 7 : i64, memory_effects = #llvm.memory_effects<other = none, argMem = read, inaccessibleMem = write, errnoMem = readwrite, targetMem0 = none, targetMem1 = none>, no_inline, no_nans_fp_math = false, optimize_none, passthrough = ["cold", ["key", "value"]], target_cpu = "x86-64", target_features = #llvm.target_features<["+sse2", "-avx"]>, uwtable_kind = #llvm.uwtableKind<async>, vec_type_hint = #llvm.vec_type_hint<hint = vector<2xi8>, is_signed = true>} {
    llvm.return
  }
}

// ==== What a module carries.
module attributes {llvm.data_layout = "e-m:e-p270:32:32-i64:64-n8:16-Fi8-S128-ni:1", llvm.dependent_libraries = ["m"],
    llvm.target = #llvm.target<triple = "x86_64", chip = "generic", features = <["+sse"]>>} {
  llvm.module_flags [#llvm.mlir.module_flag<max, "PIC Level", 2 : i32>, #llvm.mlir.module_flag<error, "abi", "lp64">,
    #llvm.mlir.module_flag<append, "CG Profile", [#llvm.cgprofile_entry<from = @a, count = 3>]>,
    #llvm.mlir.module_flag<error, "ProfileSummary", #llvm.profile_summary<format = InstrProf, total_count = 9, max_count = 4, max_internal_count = 3, max_function_count = 2, num_counts = 5, num_functions = 1, is_partial_profile = 0, partial_profile_ratio = 0.5 : f64, detailed_summary = <cut_off = 10, min_count = 2, num_counts = 1>, <cut_off = 20, min_count = 1, num_counts = 2>>>]
}
// ---- output
module attributes {llvm.data_layout = "e-m:e-p270:32:32-i64:64-n8:16-Fi8-S128-ni:1", llvm.dependent_libraries = ["m"], llvm.target = #llvm.target<triple = "x86_64", chip = "generic", features = <["+sse"]>>} {
  llvm.module_flags [#llvm.mlir.module_flag<max, "PIC Level", 2 : i32>, #llvm.mlir.module_flag<error, "abi", "lp64">, #llvm.mlir.module_flag<append, "CG Profile", [#llvm.cgprofile_entry<from = @a, count = 3>]>, #llvm.mlir.module_flag<error, "ProfileSummary", #llvm.profile_summary<format = InstrProf, total_count = 9, max_count = 4, max_internal_count = 3, max_function_count = 2, num_counts = 5, num_functions = 1, is_partial_profile = 0, partial_profile_ratio = 5.000000e-01 : f64, detailed_summary = <cut_off = 10, min_count = 2, num_counts = 1>, <cut_off = 20, min_count = 1, num_counts = 2>>>]
}
