// What the programs of lower-memory.sh print with. It is put in front of each of them.
!any = memref<?x?xi32, strided<[?, ?], offset: ?>>
func.func private @printI64(i64)
func.func private @printComma()
func.func private @printNewline()

func.func @number(%n: index) {
  %wide = arith.index_cast %n : index to i64
  call @printI64(%wide) : (i64) -> ()
  call @printComma() : () -> ()
  return
}

func.func @word(%n: i32) {
  %index = arith.index_cast %n : i32 to index
  call @number(%index) : (index) -> ()
  return
}

// The elements in row-major order, on one line.
func.func @show(%unranked: memref<*xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %m = memref.cast %unranked : memref<*xi32> to !any
  %rows = memref.dim %m, %c0 : !any
  %columns = memref.dim %m, %c1 : !any
  scf.for %i = %c0 to %rows step %c1 {
    scf.for %j = %c0 to %columns step %c1 {
      %x = memref.load %m[%i, %j] : !any
      func.call @word(%x) : (i32) -> ()
    }
  }
  call @printNewline() : () -> ()
  return
}

// Element [i, j] is 10 * i + j.
func.func @table(%rows: index, %columns: index) -> memref<?x?xi32> {
  %c10 = arith.constant 10 : index
  %m = memref.alloc(%rows, %columns) {alignment = 256} : memref<?x?xi32>
  scf.forall (%i, %j) in (%rows, %columns) {
    %tens = arith.muli %i, %c10 : index
    %sum = arith.addi %tens, %j : index
    %x = arith.index_cast %sum : index to i32
    memref.store %x, %m[%i, %j] : memref<?x?xi32>
  }
  return %m : memref<?x?xi32>
}
