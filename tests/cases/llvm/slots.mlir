// ==== An access of a narrower type works on the low bits.
// flags: --mem2reg
llvm.func @f(%x: f32, %b: i8) -> i16 {
  %one = llvm.mlir.constant(1 : i32) : i32
  %slot = llvm.alloca %one x f32 : (i32) -> !llvm.ptr
  llvm.intr.lifetime.start %slot : !llvm.ptr
  llvm.store %x, %slot : f32, !llvm.ptr
  llvm.store %b, %slot : i8, !llvm.ptr
  %0 = llvm.load %slot : !llvm.ptr -> i16
  llvm.return %0 : i16
}
// ---- output
module {
  llvm.func @f(%arg0: f32, %arg1: i8) -> i16 {
    %0 = llvm.mlir.constant(1 : i32) : i32
    %1 = llvm.bitcast %arg0 : f32 to i32
    %2 = llvm.zext %arg1 : i8 to i32
    %3 = llvm.mlir.constant(-256 : i32) : i32
    %4 = llvm.and %1, %3 : i32
    %5 = llvm.or %4, %2 : i32
    %6 = llvm.bitcast %5 : i32 to f32
    %7 = llvm.bitcast %6 : f32 to i32
    %8 = llvm.trunc %7 : i32 to i16
    llvm.return %8 : i16
  }
}

// ==== On a big-endian machine it works on the high bits, and pointers have the layout's size.
module attributes {dlti.dl_spec = #dlti.dl_spec<!llvm.ptr = dense<32> : vector<4xi64>, "dlti.endianness" = "big">} {
  llvm.func @f(%p: !llvm.ptr) -> i8 {
    %one = llvm.mlir.constant(1 : i32) : i32
    %slot = llvm.alloca %one x !llvm.ptr : (i32) -> !llvm.ptr
    llvm.store %p, %slot : !llvm.ptr, !llvm.ptr
    %0 = llvm.load %slot : !llvm.ptr -> i8
    llvm.return %0 : i8
  }
}
// ---- output
module attributes {dlti.dl_spec = #dlti.dl_spec<!llvm.ptr = dense<32> : vector<4xi64>, "dlti.endianness" = "big">} {
  llvm.func @f(%arg0: !llvm.ptr) -> i8 {
    %0 = llvm.mlir.constant(1 : i32) : i32
    %1 = llvm.ptrtoint %arg0 : !llvm.ptr to i32
    %2 = llvm.mlir.constant(24 : i32) : i32
    %3 = llvm.lshr %1, %2 : i32
    %4 = llvm.trunc %3 : i32 to i8
    llvm.return %4 : i8
  }
}

// ==== A copy keeps the bytes of the padding, and assumes no more alignment than it was promised.
llvm.func @f(%to: !llvm.ptr, %from: !llvm.ptr) {
  %one = llvm.mlir.constant(1 : i32) : i32
  %slot = llvm.alloca %one x !llvm.struct<(i8, i32)> : (i32) -> !llvm.ptr
  "llvm.intr.memcpy.inline"(%slot, %from) <{isVolatile = false, len = 8}> : (!llvm.ptr, !llvm.ptr) -> ()
  "llvm.intr.memcpy.inline"(%to, %slot) <{isVolatile = false, len = 8, arg_attrs = [{llvm.align = 4}, {}]}> : (!llvm.ptr, !llvm.ptr) -> ()
  llvm.return
}
// ---- output
module {
  llvm.func @f(%arg0: !llvm.ptr, %arg1: !llvm.ptr) {
    %0 = llvm.mlir.constant(1 : i32) : i32
    %1 = llvm.load %arg1 {alignment = 1 : i64} : !llvm.ptr -> !llvm.array<8 x i8>
    llvm.store %1, %arg0 {alignment = 4 : i64} : !llvm.array<8 x i8>, !llvm.ptr
    llvm.return
  }
}

// ==== memset repeats its byte; a volatile access keeps a slot in memory.
llvm.func @f(%byte: i8) -> i32 {
  %one = llvm.mlir.constant(1 : i32) : i32
  %slot = llvm.alloca %one x i32 : (i32) -> !llvm.ptr
  %kept = llvm.alloca %one x i32 : (i32) -> !llvm.ptr
  "llvm.intr.memset.inline"(%slot, %byte) <{isVolatile = false, len = 4}> : (!llvm.ptr, i8) -> ()
  %0 = llvm.load %slot : !llvm.ptr -> i32
  llvm.store volatile %0, %kept : i32, !llvm.ptr
  llvm.return %0 : i32
}
// ---- output
module {
  llvm.func @f(%arg0: i8) -> i32 {
    %0 = llvm.mlir.constant(1 : i32) : i32
    %1 = llvm.alloca %0 x i32 : (i32) -> !llvm.ptr
    %2 = llvm.zext %arg0 : i8 to i32
    %3 = llvm.mlir.constant(16843009 : i32) : i32
    %4 = llvm.mul %2, %3 : i32
    llvm.store volatile %4, %1 : i32, !llvm.ptr
    llvm.return %4 : i32
  }
}

// ==== Parts are found by offset, stay as aligned as they were, and are made only if they are read.
// flags: --sroa
llvm.func @f(%from: !llvm.ptr) -> i8 {
  %one = llvm.mlir.constant(1 : i32) : i32
  %slot = llvm.alloca %one x !llvm.struct<(i8, i32, i64)> {alignment = 16} : (i32) -> !llvm.ptr
  "llvm.intr.memcpy.inline"(%slot, %from) <{isVolatile = false, len = 16}> : (!llvm.ptr, !llvm.ptr) -> ()
  %byte = llvm.getelementptr %slot[9] : (!llvm.ptr) -> !llvm.ptr, i8
  %0 = llvm.load %byte : !llvm.ptr -> i8
  llvm.return %0 : i8
}
// ---- output
module {
  llvm.func @f(%arg0: !llvm.ptr) -> i8 {
    %0 = llvm.mlir.constant(1 : i32) : i32
    %1 = llvm.alloca %0 x i64 {alignment = 8 : i64} : (i32) -> !llvm.ptr
    %2 = llvm.getelementptr %arg0[8] : (!llvm.ptr) -> !llvm.ptr, i8
    "llvm.intr.memcpy.inline"(%1, %2) <{isVolatile = false, len = 8 : i64}> : (!llvm.ptr, !llvm.ptr) -> ()
    %3 = llvm.getelementptr %1[1] : (!llvm.ptr) -> !llvm.ptr, i8
    %4 = llvm.load %3 : !llvm.ptr -> i8
    llvm.return %4 : i8
  }
}

// ==== An access that spans two parts keeps them together.
module {
  llvm.func @f(%arg0: i32) -> i16 {
    %0 = llvm.alloca %arg0 x !llvm.array<4 x i8> : (i32) -> !llvm.ptr
    %1 = llvm.getelementptr %0[0, 1] : (!llvm.ptr) -> !llvm.ptr, !llvm.array<4 x i8>
    %2 = llvm.load %1 : !llvm.ptr -> i16
    llvm.return %2 : i16
  }
}
// ---- same

// ==== A move within a slot keeps it whole, since one piece would overwrite the source of the next.
// flags: --sroa
module {
  llvm.func @f(%arg0: i32) -> i32 {
    %0 = llvm.mlir.constant(8 : i64) : i64
    %1 = llvm.alloca %arg0 x !llvm.struct<(i32, array<2 x i32>)> : (i32) -> !llvm.ptr
    %2 = llvm.getelementptr %1[4] : (!llvm.ptr) -> !llvm.ptr, i8
    %3 = llvm.getelementptr %1[8] : (!llvm.ptr) -> !llvm.ptr, i8
    llvm.store %arg0, %2 : i32, !llvm.ptr
    "llvm.intr.memmove"(%2, %1, %0) <{isVolatile = false}> : (!llvm.ptr, !llvm.ptr, i64) -> ()
    %4 = llvm.load %3 : !llvm.ptr -> i32
    llvm.return %4 : i32
  }
}
// ---- same

// ==== An address within a part keeps its indices, as the target may align an i64 to 4 or to 8.
!pair = !llvm.struct<(i32, i64)>
llvm.func @f(%n: i32, %x: !pair) -> i64 {
  %slot = llvm.alloca %n x !llvm.struct<(!pair, !pair)> : (i32) -> !llvm.ptr
  %second = llvm.getelementptr %slot[0, 1] : (!llvm.ptr) -> !llvm.ptr, !llvm.struct<(!pair, !pair)>
  llvm.store %x, %slot : !pair, !llvm.ptr
  llvm.store %x, %second : !pair, !llvm.ptr
  %p = llvm.getelementptr %slot[0, 1] : (!llvm.ptr) -> !llvm.ptr, !pair
  %q = llvm.getelementptr inbounds %slot[0, 1, 1] : (!llvm.ptr) -> !llvm.ptr, !llvm.struct<(!pair, !pair)>
  %a = llvm.load %p : !llvm.ptr -> i64
  %b = llvm.load %q : !llvm.ptr -> i64
  %sum = llvm.add %a, %b : i64
  llvm.return %sum : i64
}
// ---- output
module {
  llvm.func @f(%arg0: i32, %arg1: !llvm.struct<(i32, i64)>) -> i64 {
    %0 = llvm.alloca %arg0 x !llvm.struct<(i32, i64)> : (i32) -> !llvm.ptr
    %1 = llvm.alloca %arg0 x !llvm.struct<(i32, i64)> : (i32) -> !llvm.ptr
    llvm.store %arg1, %1 : !llvm.struct<(i32, i64)>, !llvm.ptr
    llvm.store %arg1, %0 : !llvm.struct<(i32, i64)>, !llvm.ptr
    %2 = llvm.getelementptr %1[0, 1] : (!llvm.ptr) -> !llvm.ptr, !llvm.struct<(i32, i64)>
    %3 = llvm.getelementptr inbounds %0[0, 1] : (!llvm.ptr) -> !llvm.ptr, !llvm.struct<(i32, i64)>
    %4 = llvm.load %2 : !llvm.ptr -> i64
    %5 = llvm.load %3 : !llvm.ptr -> i64
    %6 = llvm.add %4, %5 : i64
    llvm.return %6 : i64
  }
}

// ==== LLVM's layout string gives the byte order, the size of a pointer and the offsets of members.
// flags: --sroa --mem2reg
module attributes {llvm.data_layout = "E-m:e-p:32:32-p1:64:64-i64:64-n32"} {
  llvm.func @f(%x: i64, %address: !llvm.ptr) -> i8 {
    %one = llvm.mlir.constant(1 : i32) : i32
    %slot = llvm.alloca %one x !llvm.struct<(i32, ptr, i8, i64)> : (i32) -> !llvm.ptr
    %p = llvm.getelementptr %slot[0, 3] : (!llvm.ptr) -> !llvm.ptr, !llvm.struct<(i32, ptr, i8, i64)>
    llvm.store %x, %p : i64, !llvm.ptr
    %q = llvm.getelementptr %slot[16] : (!llvm.ptr) -> !llvm.ptr, i8
    %first = llvm.load %q : !llvm.ptr -> i8
    llvm.return %first : i8
  }
}
// ---- output
module attributes {llvm.data_layout = "E-m:e-p:32:32-p1:64:64-i64:64-n32"} {
  llvm.func @f(%arg0: i64, %arg1: !llvm.ptr) -> i8 {
    %0 = llvm.mlir.constant(1 : i32) : i32
    %1 = llvm.mlir.constant(56 : i64) : i64
    %2 = llvm.lshr %arg0, %1 : i64
    %3 = llvm.trunc %2 : i64 to i8
    llvm.return %3 : i8
  }
}
