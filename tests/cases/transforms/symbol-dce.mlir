// ==== A cycle of private functions goes, and what a public one reaches stays.
// flags: --symbol-dce
func.func private @ping() {
  call @pong() : () -> ()
  return
}
func.func private @pong() {
  call @ping() : () -> ()
  return
}
func.func private @called()
func.func private @named()
func.func @main() attributes {other.hook = [{on = @named}]} {
  call @called() : () -> ()
  return
}
// ---- output
module {
  func.func private @called()
  func.func private @named()
  func.func @main() attributes {other.hook = [{on = @named}]} {
    call @called() : () -> ()
    return
  }
}

// ==== A nested reference keeps each symbol on its path.
module @inner attributes {sym_visibility = "private"} {
  func.func nested @kept()
  func.func nested @dropped()
}
"other.use"() {target = @inner::@kept} : () -> ()
// ---- output
module {
  module @inner attributes {sym_visibility = "private"} {
    func.func nested @kept()
  }
  "other.use"() {target = @inner::@kept} : () -> ()
}

// ==== References count inside undefined ops and attributes.
func.func private @in_region()
func.func private @in_text()
func.func private @dropped()
"other.holder"() ({
  "other.use"() {a = @in_region, b = #other.link<@in_text>} : () -> ()
}) : () -> ()
// ---- output
module {
  func.func private @in_region()
  func.func private @in_text()
  "other.holder"() ({
    "other.use"() {a = @in_region, b = #other.link<@in_text>} : () -> ()
  }) : () -> ()
}
