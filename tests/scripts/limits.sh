#!/usr/bin/env bash
# Text that is past a limit gets a located error, in little memory, and text just within it is read.
source "$(dirname "$0")/../harness/script.sh"

# The sanitizers reserve terabytes of addresses.
[ -n "$CFLAGS" ] || ulimit -v 1000000

repeat() { printf "%$2s" '' | sed "s/ /$1/g"; }

# nested COUNT BEFORE OPEN INNERMOST CLOSE AFTER writes an op with such an attribute.
nested() {
  echo "\"t.a\"() {a = $2$(repeat "$3" "$1")$4$(repeat "$5" "$1")$6} : () -> ()" >in.mlir
}

refused() {
  expect 1 tenon-opt in.mlir
  grep -q "^in.mlir:[0-9]*:[0-9]*: error: .*$1" err || fail "not refused for '$1': $(head -c 300 err)"
}

check_nesting() {
  nested 200000 "$@"
  refused 'more than 4096 levels'
  nested 4000 "$@"
  expect 0 tenon-opt in.mlir -o once.mlir
  expect 0 tenon-opt once.mlir
}

check_nesting '' '[' '' ']' ''
check_nesting '' '{a = ' 1 '}' ''
check_nesting '' 'tuple<' '' '>' ''
check_nesting '' '(' i1 ') -> ()' ''
check_nesting '' 'memref<' i1 '>' ''
check_nesting 'affine_map<(i) -> (' '(' i ')' ')>'
check_nesting 'affine_map<(i) -> (' - i '' ')>'
check_nesting 'affine_map<(i, j) -> (' '' i ' floordiv 2' ')>'
check_nesting 'loc(' '"name"(' unknown ')' ')'
check_nesting '' '!llvm.array<1 x ' i1 '>' ''
nested 200000 'dense<' '[' 1 ']' '> : tensor<i8>'
refused 'more than 4096 levels'

# Each of these fails to be a distinct attribute only at its end, and is then just text.
nested 100 '' '#t.a<distinct[0]<' 1 ' spare>>' ''
expect 0 tenon-opt in.mlir

nested 1 i99999999999 '' '' '' ''
refused 'at most 16777215 bits'
nested 2000 'dense<[' '1, ' 0 '' ']> : tensor<2001xi16777215>'
refused 'too many elements'

# chain COUNT TEXT defines each alias as TEXT, in which each @ is the alias before.
chain() {
  {
    echo '#a0 = 1'
    for ((i = 1; i <= $1; i++)); do echo "#a$i = ${2//@/#a$((i - 1))}"; done
    echo "\"t.a\"() {a = #a$1} : () -> ()"
  } >in.mlir
}

chain 5000 '[@]'
refused 'more than 4096 levels'
chain 60 '[@, @]'
refused 'too large once its aliases are written out'
# These aliases are kept, so the text stays small.
chain 60 '#t.pair<@, @>'
expect 0 tenon-opt in.mlir
has out '#a59 = #t.pair<#a58, #a58>'
