#!/usr/bin/env bash
# tenon bisect finds one wrong rule among a hundred right ones.
source "$(dirname "$0")/../harness/script.sh"

# Each rule turns x * N into x * (N - 1) + x. The wrong one forgets to add.
mkdir rules
{
  echo "func.func private @f(%x: i32) -> i32 {"
  echo "  %sum0 = arith.constant 0 : i32"
  for i in $(seq 101); do
    n=$((10 * i))
    step="%less = arith.muli(%x, const $((n - 1)))  %r = arith.addi(%less, %x)"
    [ "$i" != 67 ] || step="%r = arith.muli(%x, const $((n - 1)))"
    echo "rule times-$n { match %r = arith.muli(%x, const $n) apply $step }" >>rules/split.rules
    echo "  %c$i = arith.constant $n : i32"
    echo "  %p$i = arith.muli %x, %c$i : i32"
    echo "  %sum$i = arith.addi %sum$((i - 1)), %p$i : i32"
  done
  echo "  return %sum101 : i32"
  echo "}"
  echo "func.func @main() -> i32 {"
  echo "  %one = arith.constant 1 : i32"
  echo "  %r = call @f(%one) : (i32) -> i32"
  echo "  return %r : i32"
  echo "}"
} >program.mlir
cat >tenon.ini <<'END'
[plugins]
path = rules
[pipeline.default]
passes = cse, func.func(sccp, split, cse), strip-debuginfo
END
cat >right.sh <<'END'
tenon-opt "$1" --inline --canonicalize | grep -q "arith.constant 51510 : i32"
END

expect 0 tenon bisect --test "sh right.sh" program.mlir
has out "first bad pass: number 3 of 5, builtin.module(func.func(split"
has out "rule 'times-670' ("
has out "split.rules:67:"
has out "on 'arith.muli' (program.mlir:202:"

expect 0 tenon bisect --pass-pipeline='builtin.module(cse,symbol-dce,inline,symbol-dce)' --test 'grep -q "call @f"' program.mlir
has out "first bad pass: number 3 of 4, builtin.module(inline"

expect 1 tenon bisect --test false program.mlir
has err "the test fails on the input"
expect 1 tenon bisect --test true program.mlir
has err "the test passes after the whole pipeline"

# The legalizer's chain of rewrites is blamed on its first link. The command reads standard input.
cat >rules/chain.rules <<'END'
rule outer { match %r = arith.subi(%a, %b) apply %r = arith.ori(%a, %b) }
rule inner { match %r = arith.ori(%a, %b) apply %r = arith.xori(%a, %b) }
END
cat >>tenon.ini <<'END'
[target.plain]
legal = builtin, func, arith.xori
rules = chain
END
expect 0 tenon bisect --pass-pipeline='builtin.module(legalize{target=plain})' \
  --test 'tenon-opt | grep -q arith.subi' - <<'END'
func.func @f(%a: i32, %b: i32) -> i32 {
  %r = arith.subi %a, %b : i32
  return %r : i32
}
END
has out "rule 'outer'"
has out "with the rewrites of what it made"
