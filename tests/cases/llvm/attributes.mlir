// ==== Debug info.
#file = #llvm.di_file<"a.c" in "/src">
#unit = #llvm.di_compile_unit<id = distinct[0]<>, sourceLanguage = DW_LANG_C11, file = #file, producer = "cc", isOptimized = false, emissionKind = Full, nameTableKind = None, splitDebugFilename = "a.dwo">
#int = #llvm.di_basic_type<tag = DW_TAG_base_type, name = "int", sizeInBits = 32, encoding = DW_ATE_signed>
#self = #llvm.di_composite_type<recId = distinct[1]<>, isRecSelf = true>
#next = #llvm.di_derived_type<tag = DW_TAG_pointer_type, baseType = #self, sizeInBits = 64, offsetInBits = 0, dwarfAddressSpace = 0, extraData = #int>
#node = #llvm.di_composite_type<recId = distinct[1]<>, tag = DW_TAG_structure_type, name = "node", file = #file, line = 3, flags = "Public|TypePassByValue", sizeInBits = 64, elements = #next, #llvm.di_annotation<name = "k", value = "v">>
#row = #llvm.di_composite_type<tag = DW_TAG_array_type, baseType = #int, flags = Vector, rank = <[DW_OP_push_object_address, DW_OP_deref]>, elements = #llvm.di_subrange<count = 4 : i64>, #llvm.di_generic_subrange<lowerBound = #llvm.di_expression<[DW_OP_lit1]>, stride = 2 : i32>>
#space = #llvm.di_namespace<name = "n", exportSymbols = false>
#module = #llvm.di_module<file = #file, scope = #space, name = "m", line = 1, isDecl = true>
#type = #llvm.di_subroutine_type<callingConvention = DW_CC_normal, types = #llvm.di_null_type, #node, #row>
#f = #llvm.di_subprogram<id = distinct[2]<>, compileUnit = #unit, scope = #module, name = "f", file = #file, line = 5, subprogramFlags = "Definition|Optimized", type = #type, retainedNodes = #llvm.di_imported_entity<tag = DW_TAG_imported_module, scope = #file, entity = #module>>
#block = #llvm.di_lexical_block<scope = #f, file = #file, line = 6, column = 2>
#part = #llvm.di_lexical_block_file<scope = #block, discriminator = 0>
#length = #llvm.di_local_variable<scope = #part, name = "n", arg = 1, type = #int, flags = Private>
#text = #llvm.di_string_type<tag = DW_TAG_string_type, name = "s", stringLength = #length, stringLengthExp = <[DW_OP_constu(18446744073709551615)]>, encoding = DW_ATE_ASCII>
#global = #llvm.di_global_variable<scope = #llvm.di_common_block<scope = #f, name = "c">, name = "g", file = #file, line = 0, type = #text, isDefined = true>
llvm.mlir.global @g() {dbg_exprs = [#llvm.di_global_variable_expression<var = #global, expr = <>>]} : i32
llvm.func @f(%n: i32, %p: !llvm.ptr) {
  llvm.intr.dbg.declare #length = %p : !llvm.ptr
  llvm.intr.dbg.value #length #llvm.di_expression<[DW_OP_LLVM_convert(16, DW_ATE_signed), DW_OP_LLVM_fragment(0, 8)]> = %n : i32
  llvm.intr.dbg.label #llvm.di_label<scope = #f, name = "out", line = 9>
  llvm.return
} loc(fused<#f>["a.c":5:1])
// ---- output
#di_basic_type = #llvm.di_basic_type<tag = DW_TAG_base_type, name = "int", sizeInBits = 32, encoding = DW_ATE_signed>
#di_composite_type = #llvm.di_composite_type<recId = distinct[0]<>, isRecSelf = true>
#di_file = #llvm.di_file<"a.c" in "/src">
#di_namespace = #llvm.di_namespace<name = "n", exportSymbols = false>
#di_null_type = #llvm.di_null_type
#di_compile_unit = #llvm.di_compile_unit<id = distinct[1]<>, sourceLanguage = DW_LANG_C11, file = #di_file, producer = "cc", isOptimized = false, emissionKind = Full, nameTableKind = None, splitDebugFilename = "a.dwo">
#di_composite_type1 = #llvm.di_composite_type<tag = DW_TAG_array_type, baseType = #di_basic_type, flags = Vector, rank = <[DW_OP_push_object_address, DW_OP_deref]>, elements = #llvm.di_subrange<count = 4 : i64>, #llvm.di_generic_subrange<lowerBound = #llvm.di_expression<[DW_OP_lit1]>, stride = 2 : i32>>
#di_derived_type = #llvm.di_derived_type<tag = DW_TAG_pointer_type, baseType = #di_composite_type, sizeInBits = 64, dwarfAddressSpace = 0, extraData = #di_basic_type>
#di_module = #llvm.di_module<file = #di_file, scope = #di_namespace, name = "m", line = 1, isDecl = true>
#di_composite_type2 = #llvm.di_composite_type<recId = distinct[0]<>, tag = DW_TAG_structure_type, name = "node", file = #di_file, line = 3, flags = "Public|TypePassByValue", sizeInBits = 64, elements = #di_derived_type, #llvm.di_annotation<name = "k", value = "v">>
#di_imported_entity = #llvm.di_imported_entity<tag = DW_TAG_imported_module, scope = #di_file, entity = #di_module>
#di_subroutine_type = #llvm.di_subroutine_type<callingConvention = DW_CC_normal, types = #di_null_type, #di_composite_type2, #di_composite_type1>
#di_subprogram = #llvm.di_subprogram<id = distinct[2]<>, compileUnit = #di_compile_unit, scope = #di_module, name = "f", file = #di_file, line = 5, subprogramFlags = "Definition|Optimized", type = #di_subroutine_type, retainedNodes = #di_imported_entity>
#di_common_block = #llvm.di_common_block<scope = #di_subprogram, name = "c">
#di_label = #llvm.di_label<scope = #di_subprogram, name = "out", line = 9>
#di_lexical_block = #llvm.di_lexical_block<scope = #di_subprogram, file = #di_file, line = 6, column = 2>
#di_lexical_block_file = #llvm.di_lexical_block_file<scope = #di_lexical_block, discriminator = 0>
#di_local_variable = #llvm.di_local_variable<scope = #di_lexical_block_file, name = "n", arg = 1, type = #di_basic_type, flags = Private>
#di_string_type = #llvm.di_string_type<tag = DW_TAG_string_type, name = "s", stringLength = #di_local_variable, stringLengthExp = <[DW_OP_constu(18446744073709551615)]>, encoding = DW_ATE_ASCII>
#di_global_variable = #llvm.di_global_variable<scope = #di_common_block, name = "g", file = #di_file, line = 0, type = #di_string_type, isDefined = true>
#di_global_variable_expression = #llvm.di_global_variable_expression<var = #di_global_variable, expr = <>>
module {
  llvm.mlir.global external @g() {addr_space = 0 : i32, dbg_exprs = [#di_global_variable_expression]} : i32
  llvm.func @f(%arg0: i32, %arg1: !llvm.ptr) {
    llvm.intr.dbg.declare #di_local_variable = %arg1 : !llvm.ptr
    llvm.intr.dbg.value #di_local_variable #llvm.di_expression<[DW_OP_LLVM_convert(16, DW_ATE_signed), DW_OP_LLVM_fragment(0, 8)]> = %arg0 : i32
    llvm.intr.dbg.label #di_label
    llvm.return
  }
}

// ==== Aliasing and loop metadata.
#root = #llvm.tbaa_root<id = "C">
#char = #llvm.tbaa_type_desc<members = {<#root, 0>}, id = "char">
#pair = #llvm.tbaa_type_desc<id = "pair", members = {<#char, 0>, <#llvm.tbaa_root, 4>}>
#tag = #llvm.tbaa_tag<base_type = #pair, access_type = #char, offset = 4, constant = true>
#domain = #llvm.alias_scope_domain<id = distinct[0]<>, description = "f">
#scope = #llvm.alias_scope<id = "s", domain = #domain>
#group = #llvm.access_group<id = distinct[1]<>>
#plain = #llvm.loop_annotation<mustProgress = true>
#loop = #llvm.loop_annotation<disableNonforced = false, vectorize = <disable = false, width = 4 : i32, followupAll = #plain>, interleave = <count = 2 : i32>, unroll = <full = true>, unrollAndJam = <count = 2>, licm = <disable = true>, distribute = <followupFallback = #plain>, pipeline = <initiationinterval = 1 : i32>, peeled = <count = 1 : i32>, unswitch = <partialDisable = true>, startLoc = loc(fused<#root>["a.c":1:1]), parallelAccesses = #group, #group>
llvm.func @loop(%p: !llvm.ptr) {
  llvm.intr.experimental.noalias.scope.decl #scope
  llvm.br ^again
^again:
  %0 = llvm.load %p {access_groups = [#group], alias_scopes = [#scope], noalias_scopes = [], tbaa = [#tag], llvm.mmra = #llvm.mmra_tag<"a":"b">} : !llvm.ptr -> i8
  llvm.br ^again {loop_annotation = #loop}
}
// ---- output
#access_group = #llvm.access_group<id = distinct[0]<>>
#alias_scope_domain = #llvm.alias_scope_domain<id = distinct[1]<>, description = "f">
#loc = loc("a.c":1:1)
#loop_annotation = #llvm.loop_annotation<mustProgress = true>
#loop_interleave = #llvm.loop_interleave<count = 2 : i32>
#loop_licm = #llvm.loop_licm<disable = true>
#loop_peeled = #llvm.loop_peeled<count = 1 : i32>
#loop_pipeline = #llvm.loop_pipeline<initiationinterval = 1 : i32>
#loop_unroll = #llvm.loop_unroll<full = true>
#loop_unroll_and_jam = #llvm.loop_unroll_and_jam<count = 2 : i64>
#loop_unswitch = #llvm.loop_unswitch<partialDisable = true>
#mmra_tag = #llvm.mmra_tag<"a":"b">
#tbaa_root = #llvm.tbaa_root<id = "C">
#tbaa_root1 = #llvm.tbaa_root
#alias_scope = #llvm.alias_scope<id = "s", domain = #alias_scope_domain>
#loc1 = loc(fused<#tbaa_root>[#loc])
#loop_distribute = #llvm.loop_distribute<followupFallback = #loop_annotation>
#loop_vectorize = #llvm.loop_vectorize<disable = false, width = 4 : i32, followupAll = #loop_annotation>
#loop_annotation1 = #llvm.loop_annotation<disableNonforced = false, vectorize = #loop_vectorize, interleave = #loop_interleave, unroll = #loop_unroll, unrollAndJam = #loop_unroll_and_jam, licm = #loop_licm, distribute = #loop_distribute, pipeline = #loop_pipeline, peeled = #loop_peeled, unswitch = #loop_unswitch, startLoc = #loc1, parallelAccesses = #access_group, #access_group>
#tbaa_type_desc = #llvm.tbaa_type_desc<id = "char", members = {<#tbaa_root, 0>}>
#tbaa_type_desc1 = #llvm.tbaa_type_desc<id = "pair", members = {<#tbaa_type_desc, 0>, <#tbaa_root1, 4>}>
#tbaa_tag = #llvm.tbaa_tag<base_type = #tbaa_type_desc1, access_type = #tbaa_type_desc, offset = 4, constant = true>
module {
  llvm.func @loop(%arg0: !llvm.ptr) {
    llvm.intr.experimental.noalias.scope.decl #alias_scope
    llvm.br ^bb1
  ^bb1:  // 2 preds: ^bb0, ^bb1
    %0 = llvm.load %arg0 {access_groups = [#access_group], alias_scopes = [#alias_scope], llvm.mmra = #mmra_tag, noalias_scopes = [], tbaa = [#tbaa_tag]} : !llvm.ptr -> i8
    llvm.br ^bb1 {loop_annotation = #loop_annotation1}
  }
}

// ==== Other attributes.
"test.attributes"() {a = #llvm<comdat any>, b = #llvm<dso_local_equivalent @f>, c = #llvm.address_space<2>, d = #llvm.overflow<nuw, nsw>, e = #llvm.poison, f = #llvm.undef, g = #llvm.mlir.workgroup_attribution<4 : i64, f32>, h = #llvm.dependent_libraries<"a", "b">, i = #llvm.target_features<[]>, j = #llvm.constant_range<i128, 0, 18446744073709551616>, k = #llvm.di_subprogram<>, l = #llvm.linkage<weak>} : () -> ()
// ---- output
#di_subprogram = #llvm.di_subprogram<>
module {
  "test.attributes"() {a = #llvm<comdat any>, b = #llvm<dso_local_equivalent @f>, c = #llvm.address_space<2>, d = #llvm.overflow<nsw, nuw>, e = #llvm.poison, f = #llvm.undef, g = #llvm.mlir.workgroup_attribution<4 : i64, f32>, h = #llvm.dependent_libraries<"a", "b">, i = #llvm.target_features<[]>, j = #llvm.constant_range<i128, 0, 18446744073709551616>, k = #di_subprogram, l = #llvm.linkage<weak>} : () -> ()
}
