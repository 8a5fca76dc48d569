// ==== Constants are named after their values.
func.func @f() {
  %0 = arith.constant 0 : index
  %1 = arith.constant -9223372036854775808 : i64
  %2 = arith.constant 255 : i8
  %3 = arith.constant -123456789012345678901234567890 : i128
  %4 = arith.constant 1 : i1
  %5 = arith.constant {note} false
  %6 = arith.constant 1.5 : f16
  %7 = arith.constant dense<[1, 2]> : vector<2xi8>
  %8 = arith.constant dense<0> : vector<[4]xi32>
  return
}
// ---- output
module {
  func.func @f() {
    %c0 = arith.constant 0 : index
    %c-9223372036854775808_i64 = arith.constant -9223372036854775808 : i64
    %c-1_i8 = arith.constant -1 : i8
    %c-123456789012345678901234567890_i128 = arith.constant -123456789012345678901234567890 : i128
    %true = arith.constant true
    %false = arith.constant {note} false
    %cst = arith.constant 1.500000e+00 : f16
    %cst_0 = arith.constant dense<[1, 2]> : vector<2xi8>
    %cst_1 = arith.constant dense<0> : vector<[4]xi32>
    return
  }
}

// ==== Integer ops.
func.func @f(%a: i32, %v: vector<4xindex>, %t: tensor<?xi8>) {
  %0 = arith.addi %a, %a overflow<nuw, nsw> : i32
  %1 = arith.subi %v, %v overflow<none> : vector<4xindex>
  %2 = arith.muli %t, %t overflow<nuw> {note} : tensor<?xi8>
  %3 = arith.divsi %a, %a exact : i32
  %4 = arith.shrui %a, %a exact : i32
  %5 = arith.floordivsi %a, %a : i32
  %6:2 = arith.addui_extended %v, %v : vector<4xindex>, vector<4xi1>
  %7:2 = arith.mulsi_extended %a, %a : i32
  %8 = arith.cmpi "uge", %t, %t : tensor<?xi8>
  %9 = arith.select %8, %t, %t : tensor<?xi1>, tensor<?xi8>
  %c = arith.cmpi eq, %a, %a : i32
  %10 = arith.select %c, %v, %v : vector<4xindex>
  return
}
// ---- output
module {
  func.func @f(%arg0: i32, %arg1: vector<4xindex>, %arg2: tensor<?xi8>) {
    %0 = arith.addi %arg0, %arg0 overflow<nsw, nuw> : i32
    %1 = arith.subi %arg1, %arg1 : vector<4xindex>
    %2 = arith.muli %arg2, %arg2 overflow<nuw> {note} : tensor<?xi8>
    %3 = arith.divsi %arg0, %arg0 exact : i32
    %4 = arith.shrui %arg0, %arg0 exact : i32
    %5 = arith.floordivsi %arg0, %arg0 : i32
    %sum, %overflow = arith.addui_extended %arg1, %arg1 : vector<4xindex>, vector<4xi1>
    %low, %high = arith.mulsi_extended %arg0, %arg0 : i32
    %6 = arith.cmpi uge, %arg2, %arg2 : tensor<?xi8>
    %7 = arith.select %6, %arg2, %arg2 : tensor<?xi1>, tensor<?xi8>
    %8 = arith.cmpi eq, %arg0, %arg0 : i32
    %9 = arith.select %8, %arg1, %arg1 : vector<4xindex>
    return
  }
}

// ==== Float ops and casts.
func.func @f(%x: f32, %s: f8E8M0FNU, %m: memref<?xi32>, %a: i32) {
  %0 = arith.addf %x, %x fastmath<ninf,nnan> : f32
  %1 = arith.negf %x fastmath<reassoc,nnan,ninf,nsz,arcp,contract,afn> : f32
  %2 = arith.cmpf true, %x, %x fastmath<nsz> : f32
  %3 = arith.truncf %x toward_zero fastmath<contract> : f32 to bf16
  %4 = arith.extf %x fastmath<none> : f32 to f64
  %5 = arith.scaling_extf %x, %s : f32, f8E8M0FNU to f64
  %6 = arith.scaling_truncf %x, %s upward : f32, f8E8M0FNU to f4E2M1FN
  %7 = arith.bitcast %m : memref<?xi32> to memref<?xf32>
  %8 = arith.index_castui %m : memref<?xi32> to memref<?xindex>
  %9 = arith.trunci %a overflow<nsw> : i32 to i1
  %10 = arith.fptoui %x : f32 to i7
  return
}
// ---- output
module {
  func.func @f(%arg0: f32, %arg1: f8E8M0FNU, %arg2: memref<?xi32>, %arg3: i32) {
    %0 = arith.addf %arg0, %arg0 fastmath<nnan,ninf> : f32
    %1 = arith.negf %arg0 fastmath<fast> : f32
    %2 = arith.cmpf true, %arg0, %arg0 fastmath<nsz> : f32
    %3 = arith.truncf %arg0 toward_zero fastmath<contract> : f32 to bf16
    %4 = arith.extf %arg0 fastmath<none> : f32 to f64
    %5 = arith.scaling_extf %arg0, %arg1 : f32, f8E8M0FNU to f64
    %6 = arith.scaling_truncf %arg0, %arg1 upward : f32, f8E8M0FNU to f4E2M1FN
    %7 = arith.bitcast %arg2 : memref<?xi32> to memref<?xf32>
    %8 = arith.index_castui %arg2 : memref<?xi32> to memref<?xindex>
    %9 = arith.trunci %arg3 overflow<nsw> : i32 to i1
    %10 = arith.fptoui %arg0 : f32 to i7
    return
  }
}
