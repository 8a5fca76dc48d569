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

// ==== Elements.
#a = complex<index>
// -----
#a = vector<2xvector<2xf32>>
// -----
#a = tensor<2xtensor<f32>>
// -----
#a = memref<2xtuple<>>
// ---- errors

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
