// ==== A call through a constant becomes direct.
// flags: --canonicalize
func.func private @g(i32) -> i32
func.func @f(%a: i32) -> i32 {
  %g = constant @g : (i32) -> i32
  %r = call_indirect %g(%a) : (i32) -> i32
  return %r : i32
}
// ---- output
module {
  func.func private @g(i32) -> i32
  func.func @f(%arg0: i32) -> i32 {
    %0 = call @g(%arg0) : (i32) -> i32
    return %0 : i32
  }
}
