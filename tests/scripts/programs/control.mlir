func.func @classify(%n: index) -> i32 {
  %0 = scf.index_switch %n -> i32
  case -1 {
    %x = arith.constant 10 : i32
    scf.yield %x : i32
  }
  case 2 {
    %x = arith.constant 20 : i32
    scf.yield %x : i32
  }
  default {
    %x = arith.index_cast %n : index to i32
    scf.yield %x : i32
  }
  return %0 : i32
}

func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %c4 = arith.constant 4 : index
  %minus = arith.constant -1 : index
  %zero = arith.constant 0 : i32

  // prints: 10, 0, 1, 20, 3,
  scf.for %i = %minus to %c4 step %c1 {
    %class = func.call @classify(%i) : (index) -> i32
    func.call @word(%class) : (i32) -> ()
  }
  call @printNewline() : () -> ()

  // The sum and the largest of the elements 1, 3, 11, 13, 21 and 23.
  // prints: 72, 23,
  %m = call @table(%c3, %c4) : (index, index) -> memref<?x?xi32>
  %sum, %largest = scf.parallel (%i, %j) = (%c0, %c1) to (%c3, %c4) step (%c1, %c2) init (%zero, %zero) -> (i32, i32) {
    %x = memref.load %m[%i, %j] : memref<?x?xi32>
    scf.reduce(%x, %x : i32, i32) {
    ^bb0(%a: i32, %b: i32):
      %both = arith.addi %a, %b : i32
      scf.reduce.return %both : i32
    }, {
    ^bb0(%a: i32, %b: i32):
      %is_first = arith.cmpi sgt, %a, %b : i32
      %larger = scf.if %is_first -> i32 { scf.yield %a : i32 } else { scf.yield %b : i32 }
      scf.reduce.return %larger : i32
    }
  }
  call @word(%sum) : (i32) -> ()
  call @word(%largest) : (i32) -> ()
  call @printNewline() : () -> ()
  memref.dealloc %m : memref<?x?xi32>

  // An unsigned counter goes on past the largest signed number.
  // prints: 100, 150, 200,
  %low = arith.constant 100 : i8
  %high = arith.constant 201 : i8
  %step = arith.constant 50 : i8
  scf.for unsigned %i = %low to %high step %step : i8 {
    %wide = scf.execute_region -> i32 {
      %x = arith.extui %i : i8 to i32
      cf.br ^next
    ^next:
      scf.yield %x : i32
    }
    func.call @word(%wide) : (i32) -> ()
  }
  call @printNewline() : () -> ()
  return
}
