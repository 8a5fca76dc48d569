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
<stdin>:3:6: error: integer constant out of range for type 'i8'
#a = 256 : i8
     ^
<stdin>:5:6: error: integer constant out of range for type 'i8'
#a = -129 : i8
     ^
<stdin>:7:6: error: integer constant out of range for type 'si8'
#a = 128 : si8
     ^
<stdin>:9:6: error: a negative integer is not a value of type 'ui8'
#a = -1 : ui8
     ^
<stdin>:11:6: error: integer constant out of range for type 'index'
#a = 9223372036854775808 : index
     ^
<stdin>:13:6: error: integer constant out of range for type 'i65'
#a = 36893488147419103232 : i65
     ^
<stdin>:15:6: error: a float is not a value of type 'i32'
#a = 1.0 : i32
     ^
<stdin>:17:6: error: a number is not a value of type 'none'
#a = 1 : none
     ^

// ==== A float has a point, or is given by its bits.
#a = 1 : f32
// -----
#a = -0x1 : f32
// -----
#a = 0x10000 : f16
// ---- errors
<stdin>:2:6: error: write a number with a point, or its bits in hexadecimal, for type 'f32'
#a = 1 : f32
     ^
<stdin>:4:6: error: the sign must be among the hexadecimal bits of type 'f32'
#a = -0x1 : f32
     ^
<stdin>:6:6: error: too many bits for type 'f16'
#a = 0x10000 : f16
     ^

// ==== Dictionaries and distinct attributes.
#a = {b, a = 1, "b" = 2}
// -----
#a = {"" = 1}
// -----
#a = [1 2]
// -----
#a = [distinct[7]<1>, distinct[7]<2>]
// ---- errors
<stdin>:2:6: error: duplicate key 'b' in this dictionary
#a = {b, a = 1, "b" = 2}
     ^
<stdin>:4:7: error: an attribute's name cannot be empty
#a = {"" = 1}
      ^
<stdin>:6:9: error: expected ',' or ']', found '2'
#a = [1 2]
        ^
<stdin>:8:31: error: distinct[7] already stands for 1 : i64
#a = [distinct[7]<1>, distinct[7]<2>]
                              ^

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
<stdin>:2:12: error: the elements do not have the shape of 'tensor<3xi8>'
#a = dense<[1, 2]> : tensor<3xi8>
           ^
<stdin>:4:18: error: the lists of an elements literal must all have the same shape
#a = dense<[[1], 2]> : tensor<2x1xi8>
                 ^
<stdin>:6:18: error: the lists of an elements literal must all have the same shape
#a = dense<[[1], [2, 3]]> : tensor<2x1xi8>
                 ^
<stdin>:8:12: error: 'tensor<i8>' needs elements
#a = dense<> : tensor<i8>
           ^
<stdin>:10:12: error: elements need a type with a static shape, not 'tensor<?xi8>'
#a = dense<1> : tensor<?xi8>
           ^
<stdin>:12:12: error: 'true' and 'false' are not values of type 'i8'
#a = dense<true> : tensor<i8>
           ^
<stdin>:14:12: error: expected '(', found '1.0'
#a = dense<1.0> : tensor<complex<f32>>
           ^
<stdin>:16:12: error: expected "0x" and pairs of hexadecimal digits
#a = dense<"0x010"> : tensor<i8>
           ^
<stdin>:18:12: error: the hexadecimal data has the wrong size for 'tensor<2xi8>'
#a = dense<"0x010203"> : tensor<2xi8>
           ^
<stdin>:20:14: error: expected '>', found ':'
#a = dense<1 : tensor<i8>
             ^
<stdin>:22:13: error: a sparse index is outside the shape of the type
#a = sparse<[[2]], [1]> : tensor<2xi8>
            ^
<stdin>:24:13: error: each sparse index must have one number for each dimension
#a = sparse<[[0, 0]], [1]> : tensor<2xi8>
            ^
<stdin>:26:13: error: there must be a flat list of values, one for each sparse index
#a = sparse<[[0]], [1, 2]> : tensor<2xi8>
            ^
<stdin>:28:12: error: an array holds 'i1', or integers or floats of whole bytes
#a = array<i7: 1>
           ^
<stdin>:30:16: error: expected 'true' or 'false', found '1'
#a = array<i1: 1>
               ^
<stdin>:32:26: error: a dense resource needs a shaped type
#a = dense_resource<key> : i8
                         ^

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
<stdin>:2:21: error: redefinition of identifier 'i'
#a = affine_map<(i, i) -> (i)>
                    ^
<stdin>:4:25: error: use of undeclared identifier 'j'
#a = affine_map<(i) -> (j)>
                        ^
<stdin>:6:27: error: non-affine expression: only one factor can mention a dimension
#a = affine_map<(i) -> (i * i)>
                          ^
<stdin>:8:27: error: non-affine expression: a divisor cannot mention a dimension
#a = affine_map<(i) -> (1 mod i)>
                          ^
<stdin>:10:28: error: expected an affine expression, found ')'
#a = affine_map<(i) -> (i +)>
                           ^
<stdin>:12:28: error: expected '=', found '0'
#a = affine_set<(i) : (i > 0)>
                           ^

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
<stdin>:2:6: error: the alias '#missing' has not been defined
#a = #missing
     ^
<stdin>:5:1: error: redefinition of the alias '#a'
#a = 2
^
<stdin>:7:1: error: an alias cannot have a '.' in its name, as dialects do
#a.b = 1
^
<stdin>:9:14: error: the alias '#later' has not been defined
"t.a"() {a = #later} : () -> ()
             ^
<stdin>:12:24: error: expected a location, found 1 : i64
"t.a"() : () -> () loc(#later)
                       ^
<stdin>:15:24: error: the alias '#never' has not been defined
"t.a"() : () -> () loc(#never)
                       ^
<stdin>:17:27: error: expected 'at', found 'unknown'
#a = loc(callsite(unknown unknown))
                          ^
<stdin>:19:14: error: this integer can be at most 4294967295
#a = loc("f":4294967296:1)
             ^

// ==== The text of an undefined dialect must be balanced.
#a = #t.a<(]>
// -----
#a = #t.a<[1]
// -----
#a = #t.a<"open>
// -----
#a = !builtin.nothing
// ---- errors
<stdin>:2:12: error: this bracket does not match the one that is open
#a = #t.a<(]>
           ^
<stdin>:4:10: error: this '<' is not closed
#a = #t.a<[1]
         ^
<stdin>:6:11: error: this string is not closed
#a = #t.a<"open>
          ^
<stdin>:8:6: error: the dialect 'builtin' has no type 'builtin.nothing'
#a = !builtin.nothing
     ^

// ==== File metadata.
{-# other: {} #-}
// -----
{-# dialect_resources: {builtin: {key: "0x03000000"}} #-}
// -----
{-# dialect_resources: {builtin: {key: "text"}} #-}
// ---- errors
<stdin>:2:5: error: expected 'dialect_resources' or 'external_resources'
{-# other: {} #-}
    ^
<stdin>:4:40: error: the alignment of a blob must be a power of 2
{-# dialect_resources: {builtin: {key: "0x03000000"}} #-}
                                       ^
<stdin>:6:40: error: expected "0x", a four-byte alignment and hexadecimal data
{-# dialect_resources: {builtin: {key: "text"}} #-}
                                       ^
