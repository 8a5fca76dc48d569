// flags: --split-input-file --verify-diagnostics

func.func @f() {
  // expected-error@+1 {{attribute 'value' must be #ub.poison, but is 1 : i32}}
  %r = ub.poison <1 : i32> : i32
  return
}
