// ==== Functions, calls and addresses.
func.func private @declared(i32 {test.a}, f32) -> (i1 {test.b = 1}, i64)
func.func nested @returns_function() -> (() -> ())
func.func public @f(%a: i32, %x: f32) -> i64 attributes {no_inline, note} {
  %r:2 = func.call @declared(%a, %x) {no_inline} : (i32, f32) -> (i1, i64)
  %g = func.constant @declared : (i32, f32) -> (i1, i64)
  %s:2 = func.call_indirect %g(%a, %x) : (i32, f32) -> (i1, i64)
  func.return %s#1 : i64
}
func.func @"with space"(i32) {
^entry(%a: i32):
  return {note}
}
// ---- output
module {
  func.func private @declared(i32 {test.a}, f32) -> (i1 {test.b = 1 : i64}, i64)
  func.func nested @returns_function() -> (() -> ())
  func.func public @f(%arg0: i32, %arg1: f32) -> i64 attributes {no_inline, note} {
    %0:2 = call @declared(%arg0, %arg1) {no_inline} : (i32, f32) -> (i1, i64)
    %f = constant @declared : (i32, f32) -> (i1, i64)
    %1:2 = call_indirect %f(%arg0, %arg1) : (i32, f32) -> (i1, i64)
    return %1#1 : i64
  }
  func.func @"with space"(%arg0: i32) {
    return {note}
  }
}
