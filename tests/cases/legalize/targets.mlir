// ==== An INI section and a rule file retarget a program. Folding is tried first.
// flags: --config tenon.ini --legalize="target=no-subtract mode=full"
func.func @f(%a: i32, %b: i32) -> (i32, i32) {
  %0 = arith.subi %a, %b : i32
  %1 = arith.subi %a, %a : i32
  return %0, %1 : i32, i32
}
// ---- output
module {
  func.func @f(%arg0: i32, %arg1: i32) -> (i32, i32) {
    %c-1_i32 = arith.constant -1 : i32
    %0 = arith.xori %arg1, %c-1_i32 : i32
    %c1_i32 = arith.constant 1 : i32
    %1 = arith.addi %0, %c1_i32 : i32
    %2 = arith.addi %arg0, %1 : i32
    %c0_i32 = arith.constant 0 : i32
    return %2, %c0_i32 : i32, i32
  }
}

// ==== Each op that stays is reported, with what became of each route.
// flags: --config tenon.ini --legalize=target=no-xor
func.func @f(%a: i32, %b: i32) -> i32 {
  %0 = arith.subi %a, %b : i32
  %1 = arith.muli %0, %b : i32
  %2 = arith.divsi %1, %b : i32
  return %2 : i32
}
// ---- errors
<stdin>:4:8: error: failed to legalize operation 'arith.subi' for the target 'no-xor'
  %0 = arith.subi %a, %b : i32
       ^
expand.rules:1:6: note: rule 'expand-subtract' for 'arith.subi' was dropped: it makes 'arith.xori', which is not legal and for which no pattern exists
rule expand-subtract {
     ^
<stdin>:5:8: error: failed to legalize operation 'arith.muli' for the target 'no-xor'
  %1 = arith.muli %0, %b : i32
       ^
expand.rules:8:6: note: rule 'double' for 'arith.muli' does not apply: 'const 2' meets a value that is not a constant
rule double {
     ^
<stdin>:6:8: error: failed to legalize operation 'arith.divsi' for the target 'no-xor'
  %2 = arith.divsi %1, %b : i32
       ^
note: no pattern exists for 'arith.divsi'
<stdin>: note: pass 'legalize' of plugin legalize 1.0 ($BUILD/lib/tenon/plugins/legalize.so) on 'builtin.module' failed

// ==== A partial conversion leaves what the target does not know.
// flags: --config tenon.ini --legalize=target=no-subtract
"other.op"() : () -> ()
// ---- output
module {
  "other.op"() : () -> ()
}

// ==== A full one does not.
// flags: --config tenon.ini --legalize="target=no-subtract mode=full"
"other.op"() : () -> ()
// ---- errors
<stdin>:3:1: error: failed to legalize operation 'other.op' for the target 'no-subtract'
"other.op"() : () -> ()
^
note: no pattern exists for 'other.op'
<stdin>: note: pass 'legalize' of plugin legalize 1.0 ($BUILD/lib/tenon/plugins/legalize.so) on 'builtin.module' failed

// ==== Dynamic legality goes by types; a recursively legal op exempts what it holds.
// flags: --config tenon.ini --legalize=target=narrow
func.func @f(%a: i32, %b: i64) {
  %0 = arith.subi %a, %a : i32
  scf.execute_region {
    %1 = arith.addi %b, %b : i64
    scf.yield
  }
  %2 = arith.addi %b, %b : i64
  return
}
// ---- errors
<stdin>:9:8: error: failed to legalize operation 'arith.addi' for the target 'narrow'
  %2 = arith.addi %b, %b : i64
       ^
note: no pattern exists for 'arith.addi'
<stdin>: note: pass 'legalize' of plugin legalize 1.0 ($BUILD/lib/tenon/plugins/legalize.so) on 'builtin.module' failed

// ==== An analysis changes nothing.
// flags: --config tenon.ini --legalize="target=no-xor mode=analysis"
func.func @f(%a: i32, %b: i32) -> i32 {
  %two = arith.constant 2 : i32
  %0 = arith.muli %a, %two : i32
  %1 = arith.divsi %0, %b : i32
  return %1 : i32
}
// ---- output
module {
  func.func @f(%arg0: i32, %arg1: i32) -> i32 {
    %c2_i32 = arith.constant 2 : i32
    %0 = arith.muli %arg0, %c2_i32 : i32
    %1 = arith.divsi %0, %arg1 : i32
    return %1 : i32
  }
}
// ---- errors
<stdin>:5:8: remark: 'arith.muli' op is legalizable
  %0 = arith.muli %a, %two : i32
       ^
<stdin>:6:8: remark: cannot legalize operation 'arith.divsi' for the target 'no-xor'
  %1 = arith.divsi %0, %b : i32
       ^
note: no pattern exists for 'arith.divsi'

// ==== A target that is not there.
// flags: --config tenon.ini --legalize=target=none
// ---- errors
<command line>:1:3: error: pass 'legalize': finds no [target.none] in the project; it has [target.no-subtract] and others
--legalize=target=none
  ^

// ==== Casts that lead back to their first types cancel, and unused ones go.
// flags: --reconcile-unrealized-casts
func.func @f(%a: i1) -> (i1, i16) {
  %0:2 = builtin.unrealized_conversion_cast %a : i1 to i8, i8
  %1 = builtin.unrealized_conversion_cast %0#0, %0#1 : i8, i8 to i16
  %2 = builtin.unrealized_conversion_cast %1 : i16 to i1
  %3 = builtin.unrealized_conversion_cast %2 : i1 to i32
  return %2, %1 : i1, i16
}
// ---- output
module {
  func.func @f(%arg0: i1) -> (i1, i16) {
    %0:2 = builtin.unrealized_conversion_cast %arg0 : i1 to i8, i8
    %1 = builtin.unrealized_conversion_cast %0#0, %0#1 : i8, i8 to i16
    return %arg0, %1 : i1, i16
  }
}
