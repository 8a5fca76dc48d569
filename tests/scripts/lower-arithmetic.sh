#!/usr/bin/env bash
# Runs the ops of arith, index and math on edge values. A program's checksum must be the same when
# it is folded, lowered, expanded and lowered, and lowered by mlir-opt.
# shellcheck source=tests/harness/script.sh
source "$(dirname "$0")/../harness/script.sh"

command -v mlir-runner-22 >/dev/null || skip "mlir-runner-22 is not installed"

lower=(--convert-to-llvm --reconcile-unrealized-casts)
expand='--arith-expand=include-bf16 include-f4e2m1 include-f8e8m0'

begin() {
  count=0
  body='%sum0 = arith.constant 1 : i64
%prime = arith.constant 1099511628211 : i64'
  : >functions.mlir
}

# sample TYPE RESULT_TYPE OPS VALUE... defines a function of %a and %b whose OPS compute %r. It is
# called on all pairs of the values, so that no lowering sees a constant.
sample() {
  local type=$1 result=$2 ops=$3 name=f$count a b
  shift 3
  local digest="%wide = arith.extui %r : $result to i256"
  [ "$result" != index ] || digest='%wide = arith.index_castui %r : index to i256'
  cat >>functions.mlir <<EOF
func.func private @$name(%a: $type, %b: $type, %sum: i64, %prime: i64) -> i64 {
  $ops
  $digest
  %count = arith.constant 64 : i256
  %upper = arith.shrui %wide, %count : i256
  %mixed = arith.addi %wide, %upper : i256
  %word = arith.trunci %mixed : i256 to i64
  %scaled = arith.muli %sum, %prime : i64
  %next = arith.addi %scaled, %word : i64
  return %next : i64
}
EOF
  for a in "$@"; do
    for b in "$@"; do
      body+="
%a$count = arith.constant $a : $type
%b$count = arith.constant $b : $type
%sum$((count + 1)) = call @$name(%a$count, %b$count, %sum$count, %prime) : ($type, $type, i64, i64) -> i64"
      count=$((count + 1))
      [[ $ops == *%b* ]] || break
    done
  done
}

# float_sample TYPE OP VALUE... is for an op that gives a float. Any NaN counts as 0.
float_sample() {
  local type=$1 op=$2 bits=i${1#f}
  shift 2
  sample "$type" "$bits" "%x = $op : $type
  %is_nan = arith.cmpf uno, %x, %x : $type
  %raw = arith.bitcast %x : $type to $bits
  %zero = arith.constant 0 : $bits
  %r = arith.select %is_nan, %zero, %raw : $bits" "$@"
}

finish() {
  printf '%s\nfunc.func @main() -> i64 {\n%s\nreturn %%sum%s : i64\n}\n' \
    "$(cat functions.mlir)" "$body" "$count" >program.mlir
}

run_after() { "$@" program.mlir | mlir-runner-22 -O0 -e main -entry-point-result=i64; }
same() { [ "$2" = "$3" ] || fail "$1: $2 is not $3"; }

check_against_folders() {
  expect 0 tenon-opt --inline --canonicalize program.mlir
  lacks out arith.addi
  folded=$(sed -n 's/.*arith.constant \(.*\) : i64$/\1/p' out)
  same lowered "$(run_after tenon-opt "${lower[@]}")" "$folded"
  same expanded "$(run_after tenon-opt "$expand" "${lower[@]}")" "$folded"
}

check_against_mlir() {
  if command -v mlir-opt-22 >/dev/null; then
    same "beside mlir-opt" "$(run_after tenon-opt "${lower[@]}")" "$(run_after mlir-opt-22 "${lower[@]}")"
  fi
}

# ---- Integers

begin
for type in i8 i128; do
  large=127
  [ $type = i8 ] || large=170141183460469231731687303715884105727
  for op in {add,sub,mul,and,or,xor}i {div,rem,ceildiv,max,min}{s,u}i; do
    sample $type $type "%r = arith.$op %a, %b : $type" -7 2 $large
  done
  for op in shli shrsi shrui; do sample $type $type "%r = arith.$op %a, %b : $type" 0 7; done
  for op in mulsi mului; do
    sample $type $type "%low, %r = arith.${op}_extended %a, %b : $type" -7 $large
  done
  sample $type i1 "%low, %r = arith.addui_extended %a, %b : $type, i1" -7 2
  for op in absi ctlz cttz ctpop; do sample $type $type "%r = math.$op %a : $type" 0 -8 $large; done
done
for op in add sub mul and or xor {div,rem,ceildiv,max,min}s floordivs; do
  sample index index "%r = index.$op %a, %b" -7 -2 6
done
for op in {div,rem,ceildiv,max,min}u shl shrs shru; do sample index index "%r = index.$op %a, %b" 2 7; done
for predicate in eq ne {s,u}{lt,le,gt,ge}; do
  sample i8 i1 "%r = arith.cmpi $predicate, %a, %b : i8" -1 1
  sample index i1 "%r = index.cmp $predicate(%a, %b)" -1 1
done
finish
check_against_folders
check_against_mlir

# mlir-opt 22 gets this one wrong beyond 64 bits.
begin
for type in i8 i128; do sample $type $type "%r = arith.floordivsi %a, %b : $type" -7 2 127; done
finish
check_against_folders

# ---- Floats

begin
for op in addf subf mulf divf remf maximumf minimumf; do
  float_sample f32 "arith.$op %a, %b" 0.0 -0.0 2.5 0x7FC00000
done
for op in maxnumf minnumf; do float_sample f32 "arith.$op %a, %b" -1.0 2.5 0x7FC00000; done
for op in absf ceil floor trunc round roundeven; do float_sample f64 "math.$op %a" -2.5 0.5 3.7; done
for op in acos asin atan cos cosh exp exp2 log log2 log10 sin sinh sqrt tan tanh; do
  float_sample f64 "math.$op %a" 0.25 1.0
done
for op in atan2 copysign powf; do float_sample f32 "math.$op %a, %b" 2.0 -3.0; done
for predicate in ord uno {o,u}{eq,ne,lt,le,gt,ge}; do
  sample f32 i1 "%r = arith.cmpf $predicate, %a, %b : f32" 1.0 2.0 0x7FC00000
done
sample f32 i1 "%r = math.isnan %a : f32" 1.0 0x7F800000 0x7FC00000
sample f32 i1 "%r = math.isfinite %a : f32" 1.0 0x7F800000 0x7FC00000
finish
check_against_folders
check_against_mlir

# ---- A converted integer against a constant, which `canonicalize` may compare as integers

begin
for cast in sitofp uitofp; do
  for bound in -600.0 -3.5 -0.0 0.5 256.0 258.0 512.0 0x7F80; do
    for predicate in oeq ogt ult; do
      sample i10 i1 "%x = arith.$cast %a : i10 to bf16
  %limit = arith.constant $bound : bf16
  %r = arith.cmpf $predicate, %x, %limit : bf16" -512 -4 -3 0 1 256 257 259 511
    done
  done
done
finish
expect 0 tenon-opt --canonicalize program.mlir
has out arith.cmpi
same compared "$(tenon-opt --inline --canonicalize out)" "$(tenon-opt --inline=default-pipeline= --canonicalize program.mlir)"

# ---- Ops that have no folder, or whose lowering is only close

begin
for op in expm1 log1p rsqrt; do float_sample f64 "math.$op %a" 0.25 3.0; done
float_sample f64 "math.fma %a, %b, %a" 0.1 3.0
sample f64 i64 "%sin, %cos = math.sincos %a : f64
  %ratio = arith.divf %sin, %cos : f64
  %r = arith.bitcast %ratio : f64 to i64" 0.5 2.0
finish
check_against_mlir

# ---- Small floats. Each value must come out as the number that reading it at that type gives.

for format in bf16:f32 f4E2M1FN:f32 f4E2M1FN:f64 f8E8M0FNU:f64; do
  IFS=: read -r small wide <<<"$format"
  values=(0.0 -0.25 0.26 0.74 0.75 1.25 -1.26 1.75 2.5 3.5 5.0 5.1 1.00390625 1.01171875 -1.0e30)
  [ "$wide" = f32 ] || values+=(0.2500000001 1.7499999999)
  [ "$small" != f8E8M0FNU ] || values=(1.0 1024.0 0.125 0x3800000000000000)
  for mode in read converted; do
    begin
    for value in "${values[@]}"; do
      narrow="%x = arith.truncf %a : $wide to $small"
      [ $mode = converted ] || narrow="%x = arith.constant ${value/0x38*/0x00} : $small"
      sample "$wide" "i${wide#f}" "$narrow
  %y = arith.extf %x : $small to $wide
  %r = arith.bitcast %y : $wide to i${wide#f}" "$value"
    done
    finish
    [ $mode = converted ] || wanted=$(run_after tenon-opt --canonicalize "${lower[@]}")
  done
  same "$format" "$(run_after tenon-opt "$expand" "${lower[@]}")" "$wanted"
done
