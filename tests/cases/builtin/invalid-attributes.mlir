// ==== Integers must fit their type.
// flags: --split-input-file
#a = 256 : i8
// -----
#a = -129 : i8
// -----
#a = 128 : si8
// -----
#a = -1 : ui8
// -----
#a = 9223372036854775808 : index
// -----
#a = 36893488147419103232 : i65
// -----
#a = 1.0 : i32
// -----
#a = 1 : none
// ---- errors

// ==== A float has a point, or is given by its bits.
#a = 1 : f32
// -----
#a = -0x1 : f32
// -----
#a = 0x10000 : f16
// ---- errors

// ==== Dictionaries and distinct attributes.
#a = {b, a = 1, "b" = 2}
// -----
#a = {"" = 1}
// -----
#a = [1 2]
// -----
#a = [distinct[7]<1>, distinct[7]<2>]
// ---- errors

// ==== Elements.
#a = dense<[1, 2]> : tensor<3xi8>
// -----
#a = dense<[[1], 2]> : tensor<2x1xi8>
// -----
#a = dense<[[1], [2, 3]]> : tensor<2x1xi8>
// -----
#a = dense<> : tensor<i8>
// -----
#a = dense<1> : tensor<?xi8>
// -----
#a = dense<true> : tensor<i8>
// -----
#a = dense<1.0> : tensor<complex<f32>>
// -----
#a = dense<"0x010"> : tensor<i8>
// -----
#a = dense<"0x010203"> : tensor<2xi8>
// -----
#a = dense<1 : tensor<i8>
// -----
#a = sparse<[[2]], [1]> : tensor<2xi8>
// -----
#a = sparse<[[0, 0]], [1]> : tensor<2xi8>
// -----
#a = sparse<[[0]], [1, 2]> : tensor<2xi8>
// -----
#a = array<i7: 1>
// -----
#a = array<i1: 1>
// -----
#a = dense_resource<key> : i8
// ---- errors

// ==== Affine expressions.
#a = affine_map<(i, i) -> (i)>
// -----
#a = affine_map<(i) -> (j)>
// -----
#a = affine_map<(i) -> (i * i)>
// -----
#a = affine_map<(i) -> (1 mod i)>
// -----
#a = affine_map<(i) -> (i +)>
// -----
#a = affine_set<(i) : (i > 0)>
// ---- errors

// ==== Aliases and locations.
#a = #missing
// -----
#a = 1
#a = 2
// -----
#a.b = 1
// -----
"t.a"() {a = #later} : () -> ()
#later = 1
// -----
"t.a"() : () -> () loc(#later)
#later = 1
// -----
"t.a"() : () -> () loc(#never)
// -----
#a = loc(callsite(unknown unknown))
// -----
#a = loc("f":4294967296:1)
// ---- errors

// ==== The text of an undefined dialect must be balanced.
#a = #t.a<(]>
// -----
#a = #t.a<[1]
// -----
#a = #t.a<"open>
// -----
#a = !builtin.nothing
// ---- errors

// ==== File metadata.
{-# other: {} #-}
// -----
{-# dialect_resources: {builtin: {key: "0x03000000"}} #-}
// -----
{-# dialect_resources: {builtin: {key: "text"}} #-}
// ---- errors
