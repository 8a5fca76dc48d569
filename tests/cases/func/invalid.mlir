// flags: --split-input-file --verify-diagnostics

func.func @f() {
  // expected-error@+1 {{refers to the function @missing, which is not declared}}
  func.call @missing() : () -> ()
  return
}

// -----

func.func @f(%a: i32, %b: i32) {
  // expected-error@+1 {{has 1 argument, but the callee needs 2}}
  func.call @f(%a) : (i32) -> ()
  return
}

// -----

func.func @f(%a: i32) {
  // expected-error@+1 {{has '() -> ()' as result #0, but the function needs '(i32) -> ()'}}
  %r = func.constant @f : () -> ()
  return
}

// -----

func.func @f() {
  // expected-error@+1 {{refers to the function @missing, which is not declared}}
  %r = func.constant @missing : () -> ()
  return
}

// -----

func.func @f(%a: i32) {
  // expected-error@+1 {{expected a function type, not 'i32'}}
  func.call_indirect %a() : i32
  return
}

// -----

func.func @f(%a: i32) {
  // expected-error@+1 {{has 1 operand, but its function needs 0}}
  return %a : i32
^next:
  return
}

// -----

func.func @f() {
  // expected-error@+1 {{is a symbol, so its parent must be a symbol table}}
  func.func private @inner()
  return
}

// ==== A call in an undefined op needs a callee, in that op or around it.
// flags: --split-input-file --verify-diagnostics
func.func @f() {
  "a.holder"() ({
    func.func private @inside()
    func.call @inside() : () -> ()
    func.call @f() : () -> ()
    // expected-error @+1 {{@missing, which is not declared}}
    func.call @missing() : () -> ()
  }) : () -> ()
  return
}
