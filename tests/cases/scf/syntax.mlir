// ==== Every op is read and written as mlir-opt writes it.
module {
  func.func @branches(%arg0: i1, %arg1: index, %arg2: i32, %arg3: i32) -> i32 {
    scf.if %arg0 {
    }
    %0 = scf.if %arg0 -> (i32) {
      scf.yield %arg2 : i32
    } else {
      scf.yield %arg3 : i32
    } {note}
    %1:2 = scf.index_switch %arg1 -> i32, i32 
    case -2 {
      scf.yield %arg2, %0 : i32, i32
    }
    case 4294967296 {
      scf.yield %arg3, %0 : i32, i32
    }
    default {
      scf.yield %0, %0 : i32, i32
    }
    scf.index_switch %arg1 
    default {
    }
    %2 = scf.execute_region -> i32 no_inline {
      cf.cond_br %arg0, ^bb1, ^bb2
    ^bb1:  // pred: ^bb0
      scf.yield %1#0 : i32
    ^bb2:  // pred: ^bb0
      scf.yield %1#1 : i32
    }
    return %2 : i32
  }
  func.func @loops(%arg0: index, %arg1: i32, %arg2: f32, %arg3: i1) {
    scf.for %arg4 = %arg0 to %arg0 step %arg0 {
    }
    %0:2 = scf.for unsigned %arg4 = %arg1 to %arg1 step %arg1 iter_args(%arg5 = %arg2, %arg6 = %arg1) -> (f32, i32)  : i32 {
      scf.yield %arg5, %arg4 : f32, i32
    } {note}
    %1 = scf.while (%arg4 = %arg1) : (i32) -> f32 {
      scf.condition(%arg3) %arg2 : f32
    } do {
    ^bb0(%arg4: f32):
      scf.yield %arg1 : i32
    } attributes {note}
    scf.while : () -> () {
      scf.condition(%arg3)
    } do {
      scf.yield
    }
    return
  }
  func.func @parallel_loops(%arg0: index, %arg1: f32, %arg2: tensor<4xf32>) {
    scf.parallel (%arg3, %arg4) = (%arg0, %arg0) to (%arg0, %arg0) step (%arg0, %arg0) {
      scf.reduce 
    }
    %0:2 = scf.parallel (%arg3) = (%arg0) to (%arg0) step (%arg0) init (%arg1, %arg0) -> (f32, index) {
      scf.reduce(%arg1, %arg3 : f32, index) {
      ^bb0(%arg4: f32, %arg5: f32):
        scf.reduce.return %arg4 : f32
      }, {
      ^bb0(%arg4: index, %arg5: index):
        scf.reduce.return %arg5 : index
      }
    }
    scf.forall (%arg3, %arg4) in (%arg0, 4) {
    }
    %1 = scf.forall (%arg3) = (1) to (%arg0) step (2) shared_outs(%arg4 = %arg2) -> (tensor<4xf32>) {
      scf.forall.in_parallel {
      }
    }
    return
  }
}
// ---- same
