// ==== The forms of index.
func.func @f(%a: index, %s: si16) {
  %0 = index.constant -3
  %1 = index.bool.constant false
  %2 = index.sizeof
  %3 = index.ceildivs %a, %0 {note}
  %4 = index.cmp ule(%a, %2)
  %5 = index.casts %s : si16 to index
  %6 = index.castu %a : index to i128
  "test.holds"() {predicate = #index<cmp_predicate sgt>} : () -> ()
  return
}
// ---- output
module {
  func.func @f(%arg0: index, %arg1: si16) {
    %idx-3 = index.constant -3
    %false = index.bool.constant false
    %0 = index.sizeof
    %1 = index.ceildivs %arg0, %idx-3 {note}
    %2 = index.cmp ule(%arg0, %0)
    %3 = index.casts %arg1 : si16 to index
    %4 = index.castu %arg0 : index to i128
    "test.holds"() {predicate = #index<cmp_predicate sgt>} : () -> ()
    return
  }
}
