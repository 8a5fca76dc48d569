// ==== Errors in the text of ops.
// flags: --split-input-file --verify-diagnostics
// expected-error @+1 {{use of undeclared SSA value name '%x'}}
"a.use"(%x) : (i32) -> ()
// -----
// expected-note @+1 {{previously defined here}}
%x = "a.one"() : () -> i32
"a.holder"() ({
  // expected-error @+1 {{redefinition of SSA value '%x'}}
  %x = "a.one"() : () -> i32
}) : () -> ()
// -----
// expected-note @+1 {{defined here}}
%x = "a.one"() : () -> i32
// expected-error @+1 {{expects different type than prior uses: 'i64' vs 'i32'}}
"a.use"(%x) : (i64) -> ()
// -----
%x:2 = "a.two"() : () -> (i32, i32)
// expected-error @+1 {{'%x' has no result #2}}
"a.use"(%x#2) : (i32) -> ()
// -----
// expected-error @+1 {{operation defines 1 results but was provided 4000000000 to bind}}
%x:4000000000 = "a.one"() : () -> i32
// -----
// expected-error @+1 {{expected 0 operand types but had 1}}
"a.none"() : (i32) -> ()
// -----
"a.holder"() ({
  // expected-error @+1 {{reference to an undefined block '^nowhere'}}
  "a.jump"()[^nowhere] : () -> ()
}) : () -> ()
// -----
"a.holder"() ({
^outer:
  "a.holder"() ({
    // expected-error @+1 {{reference to an undefined block '^outer'}}
    "a.jump"()[^outer] : () -> ()
  }) : () -> ()
}) : () -> ()
// -----
"a.holder"() ({
^a:
// expected-error @+1 {{redefinition of block '^a'}}
^a:
}) : () -> ()
// -----
// expected-error @+1 {{this '{' is never closed}}
"a.holder"() ({
  "a.op"() : () -> ()
// -----
// expected-error @+1 {{no plugin provides the dialect 'linalg'; `mlir-opt --mlir-print-op-generic` gives a form that Tenon reads}}
linalg.fill
// -----
// expected-error @+1 {{'arith.constant' has no property 'valeu'; did you mean 'value'?}}
%0 = "arith.constant"() <{valeu = 1}> : () -> i64
// -----
// expected-error @+1 {{expected non-empty function body}}
func.func @f() {}
// -----
// expected-error @+1 {{either all arguments have names, or none}}
func.func private @f(%a: i32, i32)
// -----
// expected-error @+1 {{this string is not closed on its line}}
"a.op() : () -> ()
// ==== What the verifier checks for every dialect.
func.func @f() {
  // expected-error @+1 {{operand #0 does not dominate this use}}
  "a.use"(%x) : (i32) -> ()
  // expected-note @+1 {{defined here}}
  %x = "a.one"() : () -> i32
  return
}
// -----
// expected-note @+1 {{defined here}}
%x = "a.one"() : () -> i32
func.func @f() {
  // expected-error @+1 {{is defined outside of an op that is isolated from above}}
  "a.use"(%x) : (i32) -> ()
  return
}
// -----
func.func @f() {
  // expected-error @+1 {{ends its block, which needs a terminator}}
  %0 = arith.constant 0 : i32
}
// -----
func.func @f() {
^entry:
  // expected-error @+1 {{branches to the entry block of its region}}
  cf.br ^entry
}
// -----
// expected-note @+1 {{also defined here}}
func.func private @f()
// expected-error @+1 {{is a redefinition of the symbol "f"}}
func.func private @f()
// -----
func.func @f(%a: i32) {
  // expected-error @+1 {{passes 'i32' to argument #0 of successor #0, which is 'i64'}}
  cf.br ^next(%a : i32)
^next(%b: i64):
  return
}
// ==== An error shows its line and a caret.
// flags:
func.func @f(%a: i32) {
	%0 = arith.addi %a %a : i32
}
// ---- errors
<stdin>:4:21: error: expected ',', found '%a'
	%0 = arith.addi %a %a : i32
	                   ^

// ==== Layouts and resources where there can be none.
// flags: --split-input-file --verify-diagnostics
// expected-error @+1 {{a tensor cannot have a layout}}
"a.one"() : () -> tensor<4xf32, strided<[1]>>
// -----
// expected-error @+1 {{the dialect 'arith' has no resources}}
{-# dialect_resources: {arith: {}} #-}
// -----
// expected-error @+1 {{without quotes}}
{-# dialect_resources: {"builtin": {}} #-}
// -----
// expected-error @+1 {{a four-byte alignment}}
{-# dialect_resources: {a: {key: "text"}} #-}
