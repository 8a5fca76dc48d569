#!/usr/bin/env bash
# `tenon new` writes projects that work at once.
source "$(dirname "$0")/../harness/script.sh"

for kind in pass dialect listener rules; do
  expect 0 tenon new $kind my-$kind
  (
    cd my-$kind
    if [ $kind != rules ]; then
      expect 0 cmake -B build -DCMAKE_COMPILE_WARNING_AS_ERROR=ON
      expect 0 cmake --build build
      expect 0 ctest --test-dir build --no-tests=error
    fi
    expect 0 tenon check
    expect 0 ./test.sh
  )
done
has my-listener/err "my-listener: +canonicalize"
(($(wc -l <my-pass/my-pass.c) < 40)) || fail "the first pass has 40 lines or more"

# `tenon watch` needs no build to have come before it.
expect 0 tenon new pass unbuilt
(cd unbuilt && exec tenon watch example.mlir -o ../result.mlir) >log 2>&1 &
eventually grep -q '^tenon: ' log
has log "ran 2 of 2 passes"
has result.mlir arith.shli
kill $!

echo precious >my-pass/my-pass.c
expect 1 tenon new pass my-pass
has err "exists"
has my-pass/my-pass.c precious

expect 1 tenon new pas x
has err "'pass'"
for name in ../up 'two words' 9lives '"' ''; do
  expect 1 tenon new pass "$name"
  has err "letter"
done
for name in cse default cleanup O2 arith; do
  expect 1 tenon new pass $name
  has err "is taken"
  test ! -e $name
done
