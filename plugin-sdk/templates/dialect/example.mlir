func.func @show(%x: i32) {
  %once = @DIALECT@.reverse %x : i32
  %again = @DIALECT@.reverse %x : i32
  %twice = @DIALECT@.reverse %once : i32
  @DIALECT@.print %once : i32
  @DIALECT@.print %again : i32
  @DIALECT@.print %twice : i32
  return
}
