// Its exit status is 45 when it is run without arguments.
calc.func private @pick(%c: i1, %a: i32, %r: !calc.ref<i32>) -> i32 {
  calc.if %c, ^yes, ^no(%a : i32)
^yes:
  %two = calc.const 2 : i32
  %m = calc.mul %two, %a : i32
  calc.jump ^no(%m : i32)
^no(%x: i32):
  calc.set %r = %x : !calc.ref<i32>
  calc.return %x : i32
}
calc.func @main(%argc: i32) -> i32 {
  %t = calc.const true
  %z = calc.const 0 : i32
  %five = calc.const 5 : i32
  %v = calc.var : !calc.ref<i32>
  calc.set %v = %five : !calc.ref<i32>
  %p = calc.call @pick(%t, %argc, %v) : (i1, i32, !calc.ref<i32>) -> i32
  %s:2 = calc.repeat %five (%z, %five) : (i32, i32) -> (i32, i32) {
  ^bb0(%acc: i32, %k: i32):
    %g = calc.get %v : !calc.ref<i32>
    %inv = calc.mul %p, %g : i32
    %inv2 = calc.mul %g, %p : i32
    %a = calc.add %inv, %inv2 : i32
    %b = calc.add %acc, %a : i32
    %k2 = calc.add %k, %z : i32
    calc.next %b, %k2 : i32, i32
  }
  %r = calc.add %s#0, %s#1 : i32
  calc.return %r : i32
}
