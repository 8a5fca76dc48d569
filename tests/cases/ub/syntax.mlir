// ==== The forms of ub.
func.func @f() {
  %0 = ub.poison : i32
  %1 = ub.poison {note} <#ub.poison> : vector<4xf32>
  ub.unreachable
}
// ---- output
module {
  func.func @f() {
    %0 = ub.poison : i32
    %1 = ub.poison {note} : vector<4xf32>
    ub.unreachable
  }
}
