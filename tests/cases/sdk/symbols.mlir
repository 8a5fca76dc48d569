// ==== Outlined functions get names that are free.
// flags: --load-pass-plugin=$PLUGINS/reshape.so --outline-regions
func.func private @outlined()
func.func private @outlined_0()
func.func @f(%x: i32) -> i32 {
  %a = scf.execute_region -> i32 {
    %sum = arith.addi %x, %x : i32
    scf.yield %sum : i32
  } {outline}
  scf.execute_region {
    scf.yield
  } {outline}
  return %a : i32
}
// ---- output
module {
  func.func private @outlined()
  func.func private @outlined_0()
  func.func @f(%arg0: i32) -> i32 {
    %0 = call @outlined_1(%arg0) : (i32) -> i32
    call @outlined_2() : () -> ()
    return %0 : i32
  }
  func.func @outlined_1(%arg0: i32) -> i32 {
    %0 = scf.execute_region -> i32 {
      %1 = arith.addi %arg0, %arg0 : i32
      scf.yield %1 : i32
    }
    return %0 : i32
  }
  func.func @outlined_2() {
    scf.execute_region {
      scf.yield
    }
    return
  }
}

// ==== Renaming reaches nested paths, arrays and undefined attributes, and spares a namesake.
// flags: --load-pass-plugin=$PLUGINS/reshape.so --rename-symbol='from=@inner::@f to=g'
func.func private @f()
module @inner {
  func.func nested @f()
  func.func @g() {
    call @f() : () -> ()
    "other.op"() <{target = @f}> {text = #other.list<@f, @g>} : () -> ()
    return
  }
}
"other.op"() {all = [@f, @inner::@f, {again = @inner::@f}]} : () -> ()
// ---- output
module {
  func.func private @f()
  module @inner {
    func.func nested @g_0()
    func.func @g() {
      call @g_0() : () -> ()
      "other.op"() <{target = @g_0}> {text = #other.list<@g_0, @g>} : () -> ()
      return
    }
  }
  "other.op"() {all = [@f, @inner::@g_0, {again = @inner::@g_0}]} : () -> ()
}

// ==== A path through a table that is renamed follows it.
// flags: --load-pass-plugin=$PLUGINS/reshape.so --rename-symbol='from=@inner to=library'
module @inner {
  func.func nested @inner()
  "other.op"() {own = @inner} : () -> ()
}
"other.op"() {path = @inner::@inner} : () -> ()
// ---- output
module {
  module @library {
    func.func nested @inner()
    "other.op"() {own = @inner} : () -> ()
  }
  "other.op"() {path = @library::@inner} : () -> ()
}
