// ==== Branches and switches.
func.func @f(%c: i1, %a: i32, %u: ui8) {
  cf.assert %c, "it \"failed\""
  cf.cond_br %c weights([3, 1]), ^one(%a : i32), ^two {note}
^one(%x: i32):
  cf.switch %x : i32, [default: ^two]
^two:
  cf.switch %a : i32, [default: ^one(%a : i32), -1: ^two, 7: ^three(%a, %c : i32, i1)]
^three(%y: i32, %d: i1):
  cf.switch %u : ui8, [default: ^two, 200: ^four]
^four:
  cf.br ^three(%y, %d : i32, i1)
}
// ---- output
module {
  func.func @f(%arg0: i1, %arg1: i32, %arg2: ui8) {
    cf.assert %arg0, "it \22failed\22"
    cf.cond_br %arg0 weights([3, 1]), ^bb1(%arg1 : i32), ^bb2 {note}
  ^bb1(%0: i32):  // 2 preds: ^bb0, ^bb2
    cf.switch %0 : i32, [
      default: ^bb2]
  ^bb2:  // 4 preds: ^bb0, ^bb1, ^bb2, ^bb3
    cf.switch %arg1 : i32, [
      default: ^bb1(%arg1 : i32),
      4294967295: ^bb2,
      7: ^bb3(%arg1, %arg0 : i32, i1)
    ]
  ^bb3(%1: i32, %2: i1):  // 2 preds: ^bb2, ^bb4
    cf.switch %arg2 : ui8, [
      default: ^bb2,
      200: ^bb4
    ]
  ^bb4:  // pred: ^bb3
    cf.br ^bb3(%1, %2 : i32, i1)
  }
}
