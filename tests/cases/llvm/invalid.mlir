// flags: --split-input-file --verify-diagnostics
// expected-error@+1 {{invalid array element type}}
"test.op"() {a = !llvm.array<2 x void>} : () -> ()

// -----
// expected-error@+1 {{invalid LLVM structure element}}
"test.op"() {a = !llvm.struct<(label)>} : () -> ()

// -----
// expected-error@+1 {{invalid function argument}}
"test.op"() {a = !llvm.func<void (void)>} : () -> ()

// -----
// expected-error@+1 {{invalid function result}}
"test.op"() {a = !llvm.func<metadata ()>} : () -> ()

// -----
// expected-error@+1 {{only allowed in a recursive struct}}
"test.op"() {a = !llvm.struct<"a">} : () -> ()

// -----
// expected-error@+1 {{only identified structs}}
"test.op"() {a = !llvm.struct<opaque>} : () -> ()

// -----
// expected-error@+1 {{already used for an enclosing struct}}
"test.op"() {a = !llvm.struct<"a", (struct<"a", ()>)>} : () -> ()

// -----
// expected-error@+1 {{different body}}
"test.op"() {a = [!llvm.struct<"a", (i8)>, !llvm.struct<"a", packed (i8)>]} : () -> ()

// -----
// expected-error@+1 {{as opaque}}
"test.op"() {a = [!llvm.struct<"a", ()>, !llvm.struct<"a", opaque>]} : () -> ()

// -----
// expected-error@+1 {{expected an address space}}
"test.op"() {a = !llvm.ptr<>} : () -> ()

// -----
// expected-error@+1 {{must start with '+' or '-'}}
"test.op"() {a = #llvm.target_features<["sse"]>} : () -> ()

// -----
// expected-error@+1 {{parameter 'scope'}}
"test.op"() {a = #llvm.di_lexical_block<scope = #llvm.di_null_type>} : () -> ()

// -----
// expected-error@+1 {{only integer and string}}
"test.op"() {a = #llvm.mlir.module_flag<error, "k", [1]>} : () -> ()

// -----
llvm.func @f(%p: !llvm.ptr, %a: i32) {
  // expected-error@+1 {{smaller or equal}}
  %0 = llvm.sext %a : i32 to i32
  llvm.return
}

// -----
llvm.func @f(%p: !llvm.ptr, %a: i32) {
  // expected-error@+1 {{vectors of one shape}}
  %0 = llvm.zext %a : i32 to vector<1xi64>
  llvm.return
}

// -----
llvm.func @f(%p: !llvm.ptr) {
  // expected-error@+1 {{from and to pointers}}
  %0 = llvm.bitcast %p : !llvm.ptr to i64
  llvm.return
}

// -----
llvm.func @f(%p: !llvm.ptr) {
  // expected-error@+1 {{different address spaces}}
  %0 = llvm.bitcast %p : !llvm.ptr to !llvm.ptr<1>
  llvm.return
}

// -----
llvm.func @f(%p: !llvm.ptr, %a: i32) {
  // expected-error@+1 {{floats}}
  %0 = llvm.fadd %a, %a : i32
  llvm.return
}

// -----
llvm.func @f(%p: !llvm.ptr, %a: i32) {
  // expected-error@+1 {{to be constant}}
  %0 = llvm.getelementptr %p[0, %a] : (!llvm.ptr, i32) -> !llvm.ptr, !llvm.struct<(i8)>
  llvm.return
}

// -----
llvm.func @f(%p: !llvm.ptr) {
  // expected-error@+1 {{out of bounds}}
  %0 = llvm.getelementptr %p[0, 1] : (!llvm.ptr) -> !llvm.ptr, !llvm.struct<(i8)>
  llvm.return
}

// -----
llvm.func @f(%p: !llvm.ptr) {
  // expected-error@+1 {{cannot be indexed}}
  %0 = llvm.getelementptr %p[0, 0] : (!llvm.ptr) -> !llvm.ptr, i8
  llvm.return
}

// -----
llvm.func @f(%p: !llvm.ptr) {
  // expected-error@+1 {{cannot be used directly}}
  %0 = llvm.getelementptr inbounds_flag %p[1] : (!llvm.ptr) -> !llvm.ptr, i8
  llvm.return
}

// -----
llvm.func @f(%p: !llvm.ptr) {
  // expected-error@+1 {{unsupported ordering 'release'}}
  %0 = llvm.load %p atomic release {alignment = 4} : !llvm.ptr -> i32
  llvm.return
}

// -----
llvm.func @f(%p: !llvm.ptr) {
  // expected-error@+1 {{expected alignment}}
  %0 = llvm.load %p atomic acquire : !llvm.ptr -> i32
  llvm.return
}

// -----
llvm.func @f(%p: !llvm.ptr) {
  // expected-error@+1 {{for atomic access}}
  %0 = llvm.load %p atomic acquire {alignment = 4} : !llvm.ptr -> i24
  llvm.return
}

// -----
llvm.func @f(%p: !llvm.ptr) {
  // expected-error@+1 {{pointer type}}
  %0 = llvm.load %p dereferenceable<bytes = 1> : !llvm.ptr -> i8
  llvm.return
}

// -----
llvm.func @f(%p: !llvm.ptr) {
  // expected-error@+1 {{loadable}}
  %0 = llvm.load %p : !llvm.ptr -> !llvm.struct<"o", opaque>
  llvm.return
}

// -----
llvm.func @f(%p: !llvm.ptr, %a: i32) {
  // expected-error@+1 {{non-atomic}}
  llvm.store %a, %p {syncscope = "s"} : i32, !llvm.ptr
  llvm.return
}

// -----
llvm.func @f(%p: !llvm.ptr, %a: i32) {
  // expected-error@+1 {{floating point}}
  %0 = llvm.atomicrmw fadd %p, %a monotonic : !llvm.ptr, i32
  llvm.return
}

// -----
llvm.func @f(%p: !llvm.ptr, %a: i32) {
  // expected-error@+1 {{at least 'monotonic'}}
  %0 = llvm.atomicrmw add %p, %a unordered : !llvm.ptr, i32
  llvm.return
}

// -----
llvm.func @f(%p: !llvm.ptr, %a: i32) {
  // expected-error@+1 {{failure ordering}}
  %0 = llvm.cmpxchg %p, %a, %a seq_cst release : !llvm.ptr, i32
  llvm.return
}

// -----
llvm.func @f() {
  // expected-error@+1 {{only acquire}}
  llvm.fence monotonic
  llvm.return
}

// -----
llvm.func @f(%p: !llvm.ptr, %a: i32) {
  // expected-error@+1 {{cannot be used in alloca}}
  %0 = llvm.alloca %a x !llvm.target<"t"> : (i32) -> !llvm.ptr
  llvm.return
}

// -----
llvm.func @f(%s: !llvm.array<1 x i8>) {
  // expected-error@+1 {{out of bounds}}
  %0 = "llvm.extractvalue"(%s) <{position = array<i64: 1>}> : (!llvm.array<1 x i8>) -> i8
  llvm.return
}

// -----
llvm.func @f(%v: vector<[2]xi8>) {
  // expected-error@+1 {{expected a splat}}
  %0 = llvm.shufflevector %v, %v [1] : vector<[2]xi8>
  llvm.return
}

// -----
llvm.func @f() {
  // expected-error@+1 {{expected integer type}}
  %0 = llvm.mlir.constant(1 : i32) : f32
  llvm.return
}

// -----
llvm.func @f() {
  // expected-error@+1 {{float semantics}}
  %0 = llvm.mlir.constant(1.0 : f32) : f64
  llvm.return
}

// -----
llvm.func @f() {
  // expected-error@+1 {{i8 array}}
  %0 = llvm.mlir.constant("a") : !llvm.array<2 x i8>
  llvm.return
}

// -----
llvm.func @f() {
  // expected-error@+1 {{number of elements}}
  %0 = llvm.mlir.constant(dense<1> : vector<3xi8>) : vector<2xi8>
  llvm.return
}

// -----
llvm.func @f() {
  // expected-error@+1 {{struct member}}
  %0 = llvm.mlir.constant([1 : i8]) : !llvm.struct<(i16)>
  llvm.return
}

// -----
llvm.func @f() {
  // expected-error@+1 {{must reference a global}}
  %0 = llvm.mlir.addressof @none : !llvm.ptr
  llvm.return
}

// -----
llvm.mlir.global @g() : i8
llvm.func @f() {
  // expected-error@+1 {{address space}}
  %0 = llvm.mlir.addressof @g : !llvm.ptr<1>
  llvm.return
}

// -----
llvm.func @f() {
  // expected-error@+1 {{existing block label}}
  %0 = llvm.blockaddress <function = @f, tag = <id = 1>> : !llvm.ptr
  llvm.return
}

// -----
llvm.func @f() {
  llvm.blocktag <id = 1>
  llvm.br ^next
^next:
  // expected-error@+1 {{duplicate block tag}}
  llvm.blocktag <id = 1>
  llvm.return
}

// -----
llvm.func @f() {
  // expected-error@+1 {{does not reference a symbol}}
  llvm.call @none() : () -> ()
  llvm.return
}

// -----
llvm.func @f(%p: !llvm.ptr, %a: i32) {
  // expected-error@+1 {{incorrect number of operands}}
  llvm.call @f(%p) : (!llvm.ptr) -> ()
  llvm.return
}

// -----
llvm.func @f(%p: !llvm.ptr, %a: i32) {
  // expected-error@+1 {{operand type mismatch}}
  llvm.call @f(%a, %a) : (i32, i32) -> ()
  llvm.return
}

// -----
llvm.func @f() {
  // expected-error@+1 {{must not produce values}}
  %0 = llvm.call @f() : () -> i8
  llvm.return
}

// -----
llvm.func @v(...)
llvm.func @f() {
  // expected-error@+1 {{missing var_callee_type}}
  llvm.call @v() : () -> ()
  llvm.return
}

// -----
llvm.func @f(%p: !llvm.ptr, %a: i32) {
  // expected-error@+1 {{pointer as its first operand}}
  llvm.call %a() : i32, () -> ()
  llvm.return
}

// -----
llvm.func @f() {
  // expected-error@+1 {{start with 'llvm.'}}
  llvm.call_intrinsic "smax"() : () -> ()
  llvm.return
}

// -----
llvm.func @f() {
  // expected-error@+1 {{personality}}
  %0 = llvm.landingpad cleanup : i8
  llvm.return
}

// -----
llvm.func @f() {
  // expected-error@+1 {{llvm.landingpad}}
  llvm.invoke @f() to ^a unwind ^a : () -> ()
^a:
  llvm.return
}

// -----
llvm.func @f(%c: i1) {
  // expected-error@+1 {{number of branch weights}}
  llvm.cond_br %c weights([1]), ^a, ^a
^a:
  llvm.return
}

// -----
llvm.func @f(%c: i1) {
  // expected-error@+1 {{all be zero}}
  llvm.cond_br %c weights([0, 0]), ^a, ^a
^a:
  llvm.return
}

// -----
llvm.func @f() -> i8 {
  // expected-error@+1 {{expected 1 operand}}
  llvm.return
}

// -----
llvm.func @f(%x: f32) {
  // expected-error@+1 {{struct of two}}
  %0 = llvm.intr.sincos(%x) : (f32) -> f32
  llvm.return
}

// -----
llvm.func @f(%v: vector<4xi8>) {
  // expected-error@+1 {{scalable}}
  %0 = llvm.intr.vector.extract %v[0] : vector<[2]xi8> from vector<4xi8>
  llvm.return
}

// -----
// expected-error@+1 {{'external' or 'extern_weak'}}
llvm.func internal @f()

// -----
// expected-error@+1 {{LLVM type for each argument}}
llvm.func @f(index)

// -----
// expected-error@+1 {{must also be no_inline}}
llvm.func @f() attributes {optimize_none} { llvm.return }

// -----
// expected-error@+1 {{non-pointer}}
llvm.func @f(i8 {llvm.nonnull})

// -----
// expected-error@+1 {{not a valid result attribute}}
llvm.func @f() -> (!llvm.ptr {llvm.byval = i8})

// -----
// expected-error@+1 {{expected comdat symbol}}
llvm.func @f() comdat(@f)

// -----
// expected-error@+1 {{only be omitted for string}}
llvm.mlir.global @g(1 : i8)

// -----
// expected-error@+1 {{expected zero value}}
llvm.mlir.global common @g(1 : i8) : i8

// -----
// expected-error@+1 {{power of 2}}
llvm.mlir.global @g() {alignment = 3} : i8

// -----
// expected-error@+1 {{does not match global type}}
llvm.mlir.global @g() : i8 {
  %0 = llvm.mlir.zero : i16
  llvm.return %0 : i16
}

// -----
llvm.mlir.global @g() : i8 {
  %0 = llvm.mlir.zero : !llvm.ptr
  // expected-error@+1 {{side effects}}
  %1 = llvm.load %0 : !llvm.ptr -> i8
  llvm.return %1 : i8
}

// -----
llvm.func @r() -> !llvm.ptr
// expected-error@+1 {{must be a definition}}
llvm.mlir.ifunc @i : !llvm.func<void ()>, !llvm.ptr @r

// -----
// expected-error@+1 {{same number of elements}}
llvm.mlir.global_ctors ctors = [], priorities = [1 : i32], data = []

// -----
llvm.func @f() {
  // expected-error@+1 {{module level}}
  llvm.linker_options ["-lm"]
  llvm.return
}

// -----
// expected-error@+1 {{invalid data layout}}
module attributes {llvm.data_layout = "e-i64:7"} {}

// -----
// expected-error@+1 {{expected 'x' between spaces}}
"test.op"() {a = !llvm.array<4xi8>} : () -> ()

// -----
// expected-error@+1 {{one block}}
llvm.comdat @c {}

// -----
// expected-error@+1 {{zero value for 'common'}}
llvm.mlir.global common @g(#llvm.zero) : i32

// -----
// expected-error@+1 {{expected}}
llvm.mlir.global default @g() : i32

// -----
// expected-error@+1 {{'linkage'}}
"llvm.mlir.global"() <{sym_name = "g", global_type = i32}> ({}) : () -> ()

// -----
// expected-error@+1 {{string in quotes}}
llvm.func @f(%a: i32) { %0 = llvm.icmp eq %a, %a : i32 }

// -----
// expected-error@+1 {{consistent exception type}}
llvm.func @f(%a: i32, %b: i64) { llvm.resume %a : i32 ^other: llvm.resume %b : i64 }

// -----
// expected-error@+1 {{a clause has one value}}
llvm.func @f(%p: !llvm.ptr) { %0 = llvm.landingpad (catch %p, %p : !llvm.ptr, !llvm.ptr) : i32 }

// -----
// expected-error@+1 {{expected}}
llvm.func @f(%p: !llvm.ptr) { llvm.indirectbr %p : !llvm.ptr, [^a()] ^a: llvm.return }

// -----
// expected-error@+1 {{'failureKind' alone}}
llvm.intr.ubsantrap <{failureKind = 1 : i8, other}>

// -----
// expected-error@+1 {{'mask'}}
func.func @f(%p: !llvm.ptr, %m: tensor<2xi64>) { %0 = llvm.intr.ptrmask %p, %m : (!llvm.ptr, tensor<2xi64>) -> !llvm.ptr llvm.return }

// -----
// expected-error@+1 {{expected}}
"test.op"() {a = #llvm.di_expression<[]>} : () -> ()

// -----
// expected-error@+1 {{array type size}}
%0 = llvm.mlir.constant([[#llvm.zero]]) : !llvm.array<1 x array<2 x struct<(i8)>>>

// -----
// expected-error@+1 {{invalid data layout}}
module attributes {llvm.data_layout = "p:32:64:32"} {}

// -----
// expected-error@+1 {{invalid data layout}}
module attributes {llvm.data_layout = "p:32:32:32:64"} {}

// -----
// expected-error@+1 {{invalid data layout}}
module attributes {llvm.data_layout = "pe:64:64"} {}

// -----
// expected-error@+1 {{invalid data layout}}
module attributes {llvm.data_layout = "i8:16"} {}

// -----
// expected-error@+1 {{invalid data layout}}
module attributes {llvm.data_layout = "i32:65536"} {}

// -----
// expected-error@+1 {{invalid data layout}}
module attributes {llvm.data_layout = "a1:8"} {}

// -----
llvm.func @f() {
  llvm.blocktag <id = 0>
  %0 = llvm.blockaddress <function = @f, tag = <id = 0>> : !llvm.ptr
  // expected-error@+1 {{existing block label}}
  %1 = llvm.blockaddress <function = @f, tag = <id = 1>> : !llvm.ptr
  llvm.return
}

// -----
// expected-error@+1 {{must be floats}}
func.func @f(%a: vector<2x!llvm.ppc_fp128>) { %0 = llvm.fneg %a : vector<2x!llvm.ppc_fp128> return }

// -----
// expected-error@+1 {{must be aggregate}}
func.func @f(%a: !llvm.struct<(i8, index)>) { %0 = llvm.extractvalue %a[0] : !llvm.struct<(i8, index)> return }

// -----
// expected-error@+1 {{expected a member}}
"test.op"() {a = #llvm.tbaa_type_desc<id = "int", members = {}>} : () -> ()

// -----
// expected-error@+1 {{detailed_summary}}
"test.op"() {a = #llvm.profile_summary<format = InstrProf, total_count = 1, max_count = 1, max_internal_count = 1, max_function_count = 1, num_counts = 1, num_functions = 1>} : () -> ()
