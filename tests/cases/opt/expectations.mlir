// ==== Each way of naming the line.
// flags: --verify-diagnostics --split-input-file
func.func private @f() // expected-note {{also defined}}
// expected-error @+1 {{redefinition}}
func.func private @f()
// -----
// expected-note@below {{also defined}}
// expected-error@+2 {{redefinition}}
func.func private @f()
func.func private @f()
// -----
func.func private @f()
func.func private @f()
// expected-note @-2 {{also defined}}
// expected-error-re @above {{'func.func' op is a {{re[a-z]+}} of the {{(thing|symbol)}}}}
// ==== An error that was not expected, and one that did not come.
// flags: --verify-diagnostics
func.func private @f()
// expected-error @+1 {{something else}}
func.func private @f()
// ---- errors
<stdin>:5:1: error: unexpected error: 'func.func' op is a redefinition of the symbol "f"
func.func private @f()
^
<stdin>:3:1: error: unexpected note: the symbol is also defined here
func.func private @f()
^
<stdin>:4:4: error: expected error "something else" was not produced
// expected-error @+1 {{something else}}
   ^

// ==== Others may come if only the expected are checked.
// flags: --verify-diagnostics=only-expected
func.func private @f()
// expected-error @+1 {{redefinition}}
func.func private @f()
// ==== A pass's error, without the note that names the pass.
// flags: --verify-diagnostics --load-pass-plugin=$PLUGINS/test-fault.so --test-fault
// expected-error @+1 {{told to fail}}
func.func private @f()
// ==== A warning.
// flags: --verify-diagnostics --repeat='pipeline=symbol-dce max-iterations=1'
// expected-warning @+1 {{still changing}}
module {
  func.func private @f()
}
// ==== Warnings can be hidden.
// flags: --mlir-diagnostic-verbosity-level=errors --repeat='pipeline=symbol-dce max-iterations=1'
func.func private @f()
// ---- output
module {
}

// ==== A pattern that is not valid.
// flags: --verify-diagnostics
// expected-error-re {{a {{[}} b}}
// ---- errors
<stdin>:3:4: error: this is not a valid regular expression
// expected-error-re {{a {{[}} b}}
   ^
