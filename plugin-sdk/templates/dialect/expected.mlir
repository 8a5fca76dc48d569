module {
  func.func @show(%arg0: i32) {
    %0 = @DIALECT@.reverse %arg0 : i32
    @DIALECT@.print %0 : i32
    @DIALECT@.print %0 : i32
    @DIALECT@.print %arg0 : i32
    return
  }
}
