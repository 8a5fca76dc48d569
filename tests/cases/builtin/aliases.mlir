// ==== Aliases are named afresh: by depth, then by name, then by first use.
#unused = affine_map<() -> ()>
#shift = affine_map<(i) -> (i + 1)>
!buffer = memref<4xf32, #shift>
"t.a"() {a = distinct[9]<!buffer>, b = affine_set<(i) : (i >= 0)>, c = affine_map<(i) -> (0)>} : () -> ()
"t.a"() {a = distinct[4]<>, b = distinct[9]<!buffer>, c = distinct[2]<1>} : () -> ()
"t.a"() {a = tuple<i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1>} : () -> ()
// ---- output

// ==== Both spellings of a dialect's attribute are one.
"t.a"() {a = [#t<name<1>>, #t.name<1>, #t<"two words">, #t<a -> b>, #t.typed : i8, !t<plain>]} : () -> ()
// ---- output

// ==== What the text of an undefined dialect mentions is written with it.
#unused = affine_map<() -> ()>
#shift = affine_map<(i) -> (i + 1)>
#map = #t.inner<#shift, "#unused", #undefined>
!word = i32
"t.a"() {a = distinct[3]<>, b = #t.outer<#map,  !word, distinct[8]<>, distinct[3]<>>} : () -> ()
"t.a"() {a = !t.weights<dense_resource<used> : tensor<i8>>} : () -> ()
{-# dialect_resources: {builtin: {unused: "0x0100000001", used: "0x01000000ff"}} #-}
// ---- output

// ==== Other resources are all kept.
"t.a"() : () -> ()
{-#
  external_resources: {tool: {flag: true, "a key": "text"}, empty: {}},
  dialect_resources: {t: {blob: "0x0800000001"}}
#-}
// ---- output

// ==== A symbol that such text mentions is in use.
// flags: --symbol-dce
func.func private @kept()
func.func private @dropped()
func.func @user() attributes {t.callee = #t.reference<@"kept">} { return }
// ---- output

// ==== The locations of ops are defined last, unless an argument or an attribute uses them.
// flags: --mlir-print-debuginfo
#callee = loc("callee")
"t.a"() ({
^entry(%x: i32 loc(#callee)):
  "t.b"() : () -> () loc(callsite(#callee at "caller"("f":1:2 to 3:4)))
  "t.c"() {a = loc("f":7)} : () -> () loc(fused[unknown, "f":5:6 to :9, fused["f":5:6 to :9]])
  "t.d"() : () -> () loc(fused<"why">[])
}) : () -> () loc(#later)
#later = loc("later")

// ---- output
