memref.global "private" constant @primes : memref<2x2xi32> = dense<[[2, 3], [5, 7]]>
memref.global @counter : memref<i32> = dense<40>
memref.global "private" @scratch : memref<2x2xi32> = uninitialized {alignment = 64}

func.func @main() {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %c8 = arith.constant 8 : index
  %c256 = arith.constant 256 : index
  %two = arith.constant 2 : i32
  %m = call @table(%c3, %c3) : (index, index) -> memref<?x?xi32>

  // prints: 0, 40, 42, 42, 84,
  %aligned = memref.assume_alignment %m, 256 : memref<?x?xi32>
  %address = memref.extract_aligned_pointer_as_index %aligned : memref<?x?xi32> -> index
  %excess = arith.remui %address, %c256 : index
  call @number(%excess) : (index) -> ()
  %counter = memref.get_global @counter : memref<i32>
  %first = memref.atomic_rmw addi %two, %counter[] : (i32, memref<i32>) -> i32
  %second = memref.atomic_rmw maxs %two, %counter[] : (i32, memref<i32>) -> i32
  %third = memref.generic_atomic_rmw %counter[] : memref<i32> {
  ^bb0(%old: i32):
    %new = arith.muli %old, %two : i32
    memref.atomic_yield %new : i32
  }
  %last = memref.load %counter[] : memref<i32>
  call @word(%first) : (i32) -> ()
  call @word(%second) : (i32) -> ()
  call @word(%third) : (i32) -> ()
  call @word(%last) : (i32) -> ()
  call @printNewline() : () -> ()

  // A plain copy, and then one to the corners.
  // prints: 2, 1, 3, 10, 11, 12, 5, 21, 7,
  %primes = memref.get_global @primes : memref<2x2xi32>
  %scratch = memref.get_global @scratch : memref<2x2xi32>
  %from, %to = memref.distinct_objects %primes, %scratch : memref<2x2xi32>, memref<2x2xi32>
  memref.prefetch %from[%c0, %c0], read, locality<3>, data : memref<2x2xi32>
  memref.copy %from, %to : memref<2x2xi32> to memref<2x2xi32>
  %corners = memref.subview %m[0, 0] [2, 2] [2, 2] : memref<?x?xi32> to memref<2x2xi32, strided<[?, 2]>>
  memref.copy %scratch, %corners : memref<2x2xi32> to memref<2x2xi32, strided<[?, 2]>>
  %all = memref.cast %m : memref<?x?xi32> to memref<*xi32>
  call @show(%all) : (memref<*xi32>) -> ()

  // Bytes that are viewed as words keep their content when they grow.
  // prints: 2, 3, 5, 7,
  %bytes = memref.alloc() : memref<24xi8>
  %words = memref.view %bytes[%c8][%c2] : memref<24xi8> to memref<?x2xi32>
  %source = memref.cast %corners : memref<2x2xi32, strided<[?, 2]>> to memref<*xi32>
  %target = memref.cast %words : memref<?x2xi32> to memref<*xi32>
  memref.copy %source, %target : memref<*xi32> to memref<*xi32>
  %grown = memref.realloc %bytes(%c256) : memref<24xi8> to memref<?xi8>
  %again = memref.view %grown[%c8][] : memref<?xi8> to memref<2x2xi32>
  %shown = memref.cast %again : memref<2x2xi32> to memref<*xi32>
  call @show(%shown) : (memref<*xi32>) -> ()
  memref.dealloc %grown : memref<?xi8>

  // Without its scope, this loop would need 4 GB of stack.
  // prints: 2,
  %c1 = arith.constant 1 : index
  %many = arith.constant 32768 : index
  scf.for %i = %c0 to %many step %c1 {
    memref.alloca_scope {
      %large = memref.alloca(%many) : memref<?xi32>
      memref.store %two, %large[%i] : memref<?xi32>
      %x = memref.load %large[%i] : memref<?xi32>
      memref.store %x, %counter[] : memref<i32>
    }
  }
  %final = memref.load %counter[] : memref<i32>
  call @word(%final) : (i32) -> ()
  call @printNewline() : () -> ()
  memref.dealloc %all : memref<*xi32>
  return
}
