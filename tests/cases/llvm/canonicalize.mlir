// ==== Constants fold, whatever type they are written with; a division by zero does not.
// flags: --canonicalize
llvm.func @use(...)
llvm.func @f() {
  %zero = llvm.mlir.zero : i8
  %minus = llvm.mlir.constant(-2 : index) : i8
  %one = llvm.mlir.constant(true) : i8
  %half = llvm.mlir.constant(0.5 : f32) : f32
  %0 = llvm.lshr %minus, %one : i8
  %1 = llvm.sdiv %one, %zero : i8
  %2 = llvm.sext %minus : i8 to i64
  %3 = llvm.icmp "ult" %one, %minus : i8
  %4 = llvm.fmul %half, %half : f32
  %5 = llvm.bitcast %half : f32 to i32
  llvm.call @use(%0, %1, %2, %3, %4, %5) vararg(!llvm.func<void (...)>) : (i8, i8, i64, i1, f32, i32) -> ()
  llvm.return
}
// ---- output
module {
  llvm.func @use(...)
  llvm.func @f() {
    %0 = llvm.mlir.constant(1056964608 : i32) : i32
    %1 = llvm.mlir.constant(2.500000e-01 : f32) : f32
    %2 = llvm.mlir.constant(true) : i1
    %3 = llvm.mlir.constant(-2 : i64) : i64
    %4 = llvm.mlir.zero : i8
    %5 = llvm.mlir.constant(true) : i8
    %6 = llvm.mlir.constant(127 : i8) : i8
    %7 = llvm.sdiv %5, %4 : i8
    llvm.call @use(%6, %7, %3, %2, %1, %0) vararg(!llvm.func<void (...)>) : (i8, i8, i64, i1, f32, i32) -> ()
    llvm.return
  }
}

// ==== Identities hold on the side where they are true.
llvm.func @use(...)
llvm.func @f(%a: i32, %c: i1) {
  %zero = llvm.mlir.constant(0 : i32) : i32
  %0 = llvm.sub %a, %zero : i32
  %1 = llvm.sub %zero, %a : i32
  %2 = llvm.and %zero, %a : i32
  %3 = llvm.icmp "sge" %a, %a : i32
  %4 = llvm.icmp "ugt" %a, %a : i32
  %5 = llvm.select %c, %a, %a : i1, i32
  %6 = llvm.bitcast %a : i32 to f32
  %7 = llvm.bitcast %6 : f32 to vector<2xi16>
  llvm.call @use(%0, %1, %2, %3, %4, %5, %7) vararg(!llvm.func<void (...)>) : (i32, i32, i32, i1, i1, i32, vector<2xi16>) -> ()
  llvm.return
}
// ---- output
module {
  llvm.func @use(...)
  llvm.func @f(%arg0: i32, %arg1: i1) {
    %0 = llvm.mlir.constant(false) : i1
    %1 = llvm.mlir.constant(true) : i1
    %2 = llvm.mlir.constant(0 : i32) : i32
    %3 = llvm.sub %2, %arg0 : i32
    %4 = llvm.bitcast %arg0 : i32 to vector<2xi16>
    llvm.call @use(%arg0, %3, %2, %1, %0, %arg0, %4) vararg(!llvm.func<void (...)>) : (i32, i32, i32, i1, i1, i32, vector<2xi16>) -> ()
    llvm.return
  }
}

// ==== Small constant indices move into a getelementptr, and one that adds nothing goes.
llvm.func @f(%p: !llvm.ptr) -> !llvm.ptr {
  %two = llvm.mlir.constant(2 : i64) : i64
  %far = llvm.mlir.constant(268435456 : i64) : i64
  %0 = llvm.getelementptr %p[0, 0] : (!llvm.ptr) -> !llvm.ptr, !llvm.struct<(i8)>
  %1 = llvm.getelementptr %0[%far, %two] : (!llvm.ptr, i64, i64) -> !llvm.ptr, !llvm.array<4 x i8>
  llvm.return %1 : !llvm.ptr
}
// ---- output
module {
  llvm.func @f(%arg0: !llvm.ptr) -> !llvm.ptr {
    %0 = llvm.mlir.constant(268435456 : i64) : i64
    %1 = llvm.getelementptr %arg0[%0, 2] : (!llvm.ptr, i64) -> !llvm.ptr, !llvm.array<4 x i8>
    llvm.return %1 : !llvm.ptr
  }
}

// ==== A member is taken from where it came from, unless a part of it was overwritten.
!row = !llvm.array<2 x i8>
!grid = !llvm.array<2 x !row>
llvm.func @use(...)
llvm.func @f(%grid: !grid, %row: !row, %x: i8) {
  %a = llvm.insertvalue %row, %grid[0] : !grid
  %b = llvm.insertvalue %x, %a[1, 0] : !grid
  %0 = llvm.extractvalue %b[0, 1] : !grid
  %1 = llvm.extractvalue %b[1, 0] : !grid
  %2 = llvm.extractvalue %b[1] : !grid
  %dense = llvm.mlir.constant(dense<[[1, 2], [3, 4]]> : tensor<2x2xi8>) : !grid
  %sparse = llvm.mlir.constant(sparse<[[1, 1]], [9]> : tensor<2x2xi8>) : !grid
  %3 = llvm.extractvalue %dense[1, 0] : !grid
  %4 = llvm.extractvalue %sparse[1, 1] : !grid
  %5 = llvm.extractvalue %sparse[0, 1] : !grid
  llvm.call @use(%0, %1, %2, %3, %4, %5) vararg(!llvm.func<void (...)>) : (i8, i8, !row, i8, i8, i8) -> ()
  llvm.return
}
// ---- output
module {
  llvm.func @use(...)
  llvm.func @f(%arg0: !llvm.array<2 x array<2 x i8>>, %arg1: !llvm.array<2 x i8>, %arg2: i8) {
    %0 = llvm.mlir.zero : i8
    %1 = llvm.mlir.constant(9 : i8) : i8
    %2 = llvm.mlir.constant(3 : i8) : i8
    %3 = llvm.insertvalue %arg1, %arg0[0] : !llvm.array<2 x array<2 x i8>> 
    %4 = llvm.insertvalue %arg2, %3[1, 0] : !llvm.array<2 x array<2 x i8>> 
    %5 = llvm.extractvalue %arg1[1] : !llvm.array<2 x i8> 
    %6 = llvm.extractvalue %4[1] : !llvm.array<2 x array<2 x i8>> 
    llvm.call @use(%5, %arg2, %6, %2, %1, %0) vararg(!llvm.func<void (...)>) : (i8, i8, !llvm.array<2 x i8>, i8, i8, i8) -> ()
    llvm.return
  }
}

// ==== An operand twice, and extensions that are undone.
// flags: --canonicalize
llvm.func @use(...)
llvm.func @f(%a: i8, %flag: i1) {
  %zero = llvm.mlir.constant(0 : i32) : i32
  %true = llvm.mlir.constant(true) : i1
  %false = llvm.mlir.constant(false) : i1
  %wide = llvm.sext %a : i8 to i32
  %promoted = llvm.zext %flag : i1 to i32
  %0 = llvm.xor %a, %a : i8
  %1 = llvm.and %a, %a : i8
  %2 = llvm.trunc %wide : i32 to i8
  %3 = llvm.trunc %wide : i32 to i16
  %4 = llvm.icmp "ne" %promoted, %zero : i32
  %5 = llvm.icmp "ne" %wide, %zero : i32
  %6 = llvm.select %flag, %true, %false : i1, i1
  llvm.call @use(%0, %1, %2, %3, %4, %5, %6) vararg(!llvm.func<void (...)>) : (i8, i8, i8, i16, i1, i1, i1) -> ()
  llvm.return
}
// ---- output
module {
  llvm.func @use(...)
  llvm.func @f(%arg0: i8, %arg1: i1) {
    %0 = llvm.mlir.constant(0 : i8) : i8
    %1 = llvm.mlir.constant(0 : i32) : i32
    %2 = llvm.sext %arg0 : i8 to i32
    %3 = llvm.trunc %2 : i32 to i16
    %4 = llvm.icmp "ne" %2, %1 : i32
    llvm.call @use(%0, %arg0, %arg0, %3, %arg1, %4, %arg1) vararg(!llvm.func<void (...)>) : (i8, i8, i8, i16, i1, i1, i1) -> ()
    llvm.return
  }
}
