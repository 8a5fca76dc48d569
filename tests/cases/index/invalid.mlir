// flags: --split-input-file --verify-diagnostics

func.func @f(%i: index) {
  // expected-error@+1 {{needs 'index' on one side and an integer on the other}}
  %r = index.casts %i : index to index
  return
}

// -----

func.func @f(%a: i32) {
  // expected-error@+1 {{needs 'index' on one side and an integer on the other}}
  %r = index.castu %a : i32 to i64
  return
}

// -----

func.func @f(%i: index) {
  // expected-error@+1 {{expected one of eq, ne, slt, sle, sgt, sge, ult, ule, ugt, uge, found 'olt'}}
  %r = index.cmp olt(%i, %i)
  return
}

// -----

func.func @f() {
  // expected-error@+1 {{integer constant out of range for type 'i1'}}
  %r = index.bool.constant 2
  return
}
