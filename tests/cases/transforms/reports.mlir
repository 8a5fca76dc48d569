// ==== print-op-stats lines the names up at their dots.
// flags: --print-op-stats -o /dev/null
func.func @f() {
  "other.thing"() : () -> ()
  "other.thing"() : () -> ()
  return
}
// ---- errors
Operations encountered:
-----------------------
  builtin.module , 1
     func.func   , 1
     func.return , 1
    other.thing  , 2

// ==== In JSON, a name stays text.
// flags: --print-op-stats=json -o /dev/null
"other.say\"hi"() : () -> ()
// ---- errors
{
  "builtin.module" : 1,
  "other.say\u0022hi" : 1
}

// ==== strip-debuginfo reaches ops, arguments and the module.
// flags: --strip-debuginfo --mlir-print-debuginfo --mlir-print-local-scope
func.func @f(%x: i32 loc("a.c":1:2)) {
  cf.br ^next(%x : i32) loc("a.c":2:3)
^next(%y: i32 loc("y")):
  return
}
// ---- output
module {
  func.func @f(%arg0: i32 loc(unknown)) {
    cf.br ^bb1(%arg0 : i32) loc(unknown)
  ^bb1(%0: i32 loc(unknown)):  // pred: ^bb0
    return loc(unknown)
  } loc(unknown)
} loc(unknown)
