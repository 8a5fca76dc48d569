// ==== mem2reg works on a dialect from another plugin.
// flags: --load-pass-plugin=$PLUGINS/cells.so --mem2reg
func.func @f(%c: i1, %x: i32) -> i32 {
  %cell = "cells.new"() : () -> index
  cf.cond_br %c, ^set, ^join
^set:
  "cells.set"(%cell, %x) : (index, i32) -> ()
  cf.br ^join
^join:
  %0 = "cells.get"(%cell) : (index) -> i32
  return %0 : i32
}
// ---- output
module {
  func.func @f(%arg0: i1, %arg1: i32) -> i32 {
    %0 = "cells.unset"() : () -> i32
    cf.cond_br %arg0, ^bb1, ^bb2(%0 : i32)
  ^bb1:  // pred: ^bb0
    cf.br ^bb2(%arg1 : i32)
  ^bb2(%1: i32):  // 2 preds: ^bb0, ^bb1
    return %1 : i32
  }
}

// ==== So do cse and the alias analysis.
// flags: --load-pass-plugin=$PLUGINS/cells.so --cse
func.func @f(%cell: index) -> (i32, i32) {
  %other = "cells.new"() : () -> index
  %0 = "cells.get"(%cell) : (index) -> i32
  "cells.set"(%other, %0) : (index, i32) -> ()
  %1 = "cells.get"(%cell) : (index) -> i32
  return %0, %1 : i32, i32
}
// ---- output
module {
  func.func @f(%arg0: index) -> (i32, i32) {
    %0 = "cells.new"() : () -> index
    %1 = "cells.get"(%arg0) : (index) -> i32
    "cells.set"(%0, %1) : (index, i32) -> ()
    return %1, %1 : i32, i32
  }
}
