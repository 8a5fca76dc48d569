// ==== Widths and sizes.
// flags: --split-input-file
#a = i16777216
// -----
#a = i99999999999
// -----
#a = tensor<99999999999999999999xf32>
// -----
#a = vector<0xf32>
// -----
#a = vector<?xf32>
// -----
#a = tensor<2f32>
// ---- errors
<stdin>:3:6: error: an integer type has at most 16777215 bits
#a = i16777216
     ^
<stdin>:5:6: error: an integer type has at most 16777215 bits
#a = i99999999999
     ^
<stdin>:7:13: error: this integer is too large
#a = tensor<99999999999999999999xf32>
            ^
<stdin>:9:13: error: the sizes of a vector must be positive
#a = vector<0xf32>
            ^
<stdin>:11:13: error: expected a type, found '?'
#a = vector<?xf32>
            ^
<stdin>:13:14: error: expected 'x', found 'f32'
#a = tensor<2f32>
             ^

// ==== Elements.
#a = complex<index>
// -----
#a = vector<2xvector<2xf32>>
// -----
#a = tensor<2xtensor<f32>>
// -----
#a = memref<2xtuple<>>
// ---- errors
<stdin>:2:14: error: a complex number cannot have elements of type 'index'
#a = complex<index>
             ^
<stdin>:4:15: error: a vector cannot have elements of type 'vector<2xf32>'
#a = vector<2xvector<2xf32>>
              ^
<stdin>:6:15: error: a tensor cannot have elements of type 'tensor<f32>'
#a = tensor<2xtensor<f32>>
              ^
<stdin>:8:15: error: a memref cannot have elements of type 'tuple<>'
#a = memref<2xtuple<>>
              ^

// ==== Layouts, spaces and encodings.
#a = memref<2xf32, affine_map<(i, j) -> (i)>>
// -----
#a = memref<2xf32, strided<[]>>
// -----
#a = memref<*xf32, strided<[]>>
// -----
#a = memref<2xf32, 1, strided<[1]>>
// -----
#a = memref<2xf32, [1]>
// -----
#a = tensor<*xf32, 1>
// ---- errors
<stdin>:2:20: error: the layout map must have one dimension for each of the memref's
#a = memref<2xf32, affine_map<(i, j) -> (i)>>
                   ^
<stdin>:4:20: error: the layout must have one stride for each dimension of the memref
#a = memref<2xf32, strided<[]>>
                   ^
<stdin>:6:20: error: an unranked memref cannot have a layout
#a = memref<*xf32, strided<[]>>
                   ^
<stdin>:8:23: error: the memory space must be the last part of a memref
#a = memref<2xf32, 1, strided<[1]>>
                      ^
<stdin>:10:20: error: a memory space is an integer, a string, a dictionary or a dialect's attribute
#a = memref<2xf32, [1]>
                   ^
<stdin>:12:20: error: an unranked tensor cannot have an encoding
#a = tensor<*xf32, 1>
                   ^
