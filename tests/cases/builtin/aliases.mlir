// ==== Aliases are named afresh: by depth, then by name, then by first use.
#unused = affine_map<() -> ()>
#shift = affine_map<(i) -> (i + 1)>
!buffer = memref<4xf32, #shift>
"t.a"() {a = distinct[9]<!buffer>, b = affine_set<(i) : (i >= 0)>, c = affine_map<(i) -> (0)>} : () -> ()
"t.a"() {a = distinct[4]<>, b = distinct[9]<!buffer>, c = distinct[2]<1>} : () -> ()
"t.a"() {a = tuple<i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1>} : () -> ()
// ---- output
!tuple = tuple<i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1>
#distinct = distinct[0]<1 : i64>
#map = affine_map<(d0) -> (d0 + 1)>
#map1 = affine_map<(d0) -> (0)>
#set = affine_set<(d0) : (d0 >= 0)>
#distinct1 = distinct[1]<memref<4xf32, #map>>
module {
  "t.a"() {a = #distinct1, b = #set, c = #map1} : () -> ()
  "t.a"() {a = distinct[2]<>, b = #distinct1, c = #distinct} : () -> ()
  "t.a"() {a = !tuple} : () -> ()
}

// ==== Both spellings of a dialect's attribute are one.
"t.a"() {a = [#t<name<1>>, #t.name<1>, #t<"two words">, #t<a -> b>, #t.typed : i8, !t<plain>]} : () -> ()
// ---- output
module {
  "t.a"() {a = [#t.name<1>, #t.name<1>, #t<"two words">, #t<a -> b>, #t.typed : i8, !t.plain]} : () -> ()
}

// ==== What the text of an undefined dialect mentions is written with it.
#unused = affine_map<() -> ()>
#shift = affine_map<(i) -> (i + 1)>
#map = #t.inner<#shift, "#unused", #undefined>
!word = i32
"t.a"() {a = distinct[3]<>, b = #t.outer<#map,  !word, distinct[8]<>, distinct[3]<>>} : () -> ()
"t.a"() {a = !t.weights<dense_resource<used> : tensor<i8>>} : () -> ()
{-# dialect_resources: {builtin: {unused: "0x0100000001", used: "0x01000000ff"}} #-}
// ---- output
!word = i32
#map1 = affine_map<(d0) -> (d0 + 1)>
#map = #t.inner<#map1, "#unused", #undefined>
module {
  "t.a"() {a = distinct[0]<>, b = #t.outer<#map,  !word, distinct[1]<>, distinct[0]<>>} : () -> ()
  "t.a"() {a = !t.weights<dense_resource<used> : tensor<i8>>} : () -> ()
}

{-#
  dialect_resources: {
    builtin: {
      used: "0x01000000FF"
    }
  }
#-}

// ==== Other resources are all kept.
"t.a"() : () -> ()
{-#
  external_resources: {tool: {flag: true, "a key": "text"}, empty: {}},
  dialect_resources: {t: {blob: "0x0800000001"}}
#-}
// ---- output
module {
  "t.a"() : () -> ()
}

{-#
  dialect_resources: {
    t: {
      blob: "0x0800000001"
    }
  },
  external_resources: {
    tool: {
      flag: true,
      "a key": "text"
    }
  }
#-}

// ==== A symbol that such text mentions is in use.
// flags: --symbol-dce
func.func private @kept()
func.func private @dropped()
func.func @user() attributes {t.callee = #t.reference<@"kept">} { return }
// ---- output
module {
  func.func private @kept()
  func.func @user() attributes {t.callee = #t.reference<@"kept">} {
    return
  }
}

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
#loc2 = loc("callee")
#loc5 = loc("f":7:0)
module {
  "t.a"() ({
  ^bb0(%arg0: i32 loc("callee")):
    "t.b"() : () -> () loc(#loc9)
    "t.c"() {a = #loc5} : () -> () loc(#loc4)
    "t.d"() : () -> () loc(#loc8)
  }) : () -> () loc(#loc1)
} loc(#loc)
#loc = loc("<stdin>":0:0)
#loc1 = loc("later")
#loc3 = loc("f":1:2 to 3:4)
#loc4 = loc("f":5:6 to :9)
#loc6 = loc(unknown)
#loc7 = loc("caller"(#loc3))
#loc8 = loc(fused<"why">[#loc6])
#loc9 = loc(callsite(#loc2 at #loc7))

// ==== The same text mentions an alias only once that is defined.
// flags:
"t.a"() {a = #t.a<#late>} : () -> ()
#late = 1
"t.a"() {a = #t.a<#late>} : () -> ()
// ---- output
#late = 1 : i64
module {
  "t.a"() {a = #t.a<#late>} : () -> ()
  "t.a"() {a = #t.a<#late>} : () -> ()
}

// ==== File metadata may follow an op that could go on with a region or with attributes.
func.func private @a()
{-# #-}
llvm.mlir.global external @b() : i32
{-# #-}
%0 = unrealized_conversion_cast to i32
{-# #-}
// ---- output
module {
  func.func private @a()
  llvm.mlir.global external @b() {addr_space = 0 : i32} : i32
  %0 = unrealized_conversion_cast to i32
}

// ==== Kept text stays in its brackets if its first pair closes early.
module {
  "t.a"() {a = !t<dense_resource<key> : tensor<i8>>, b = #t<a<1> b<2>>} : () -> ()
}
// ---- same
