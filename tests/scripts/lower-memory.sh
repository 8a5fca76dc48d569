#!/usr/bin/env bash
# Runs the programs in programs/, which use the ops of scf and memref. Each must print its
# `// prints:` lines when it is lowered, optimized and lowered, and lowered by mlir-opt.
# shellcheck source=tests/harness/script.sh
source "$(dirname "$0")/../harness/script.sh"

for tool in mlir-runner-22 mlir-opt-22; do
  command -v $tool >/dev/null || skip "$tool is not installed"
done

programs=$SOURCE/tests/scripts/programs
library=$(dirname "$(realpath "$(command -v mlir-runner-22)")")/../lib/libmlir_c_runner_utils.so
[ -e "$library" ] || skip "libmlir_c_runner_utils.so is not installed"
lower=(--convert-scf-to-cf --convert-to-llvm --reconcile-unrealized-casts)

# run COMMAND... lowers program.mlir with the command, and prints what the program prints.
run() {
  "$@" program.mlir -o lowered.mlir
  mlir-runner-22 --entry-point-result=void --shared-libs="$library" lowered.mlir | sed 's/ $//'
}

# agrees COMMAND... checks that against the file `expected`.
agrees() {
  run "$@" >printed
  diff expected printed >difference || fail "$name, after $*:"$'\n'"$(head -n 20 difference)"
}

mlir_opt() {
  mlir-opt-22 --memref-expand --expand-realloc --expand-strided-metadata --lower-affine "${lower[@]}" "$@"
}

for name in views memory control beyond-mlir; do
  cat "$programs/common.mlir" "$programs/$name.mlir" >program.mlir
  sed -n 's|^ *// prints: ||p' program.mlir >expected
  agrees tenon-opt "${lower[@]}"
  agrees tenon-opt --inline --canonicalize --cse "${lower[@]}"
  agrees tenon-opt --finalize-memref-to-llvm=use-aligned-alloc "${lower[@]}"
  [ $name = beyond-mlir ] || agrees mlir_opt
done

for seed in ${SEEDS:-1}; do
  name="the program of seed $seed"
  cat "$programs/common.mlir" <("$programs/generate.py" "$seed") >program.mlir
  run mlir_opt >expected
  [ -s expected ] || fail "$name prints nothing"
  agrees tenon-opt "${lower[@]}"
  agrees tenon-opt --canonicalize "${lower[@]}"
done

echo 'func.func @f(%t: tensor<4xf32>) {
  %0 = scf.forall (%i) in (4) shared_outs(%o = %t) -> tensor<4xf32> {}
  return
}' >tensors.mlir
expect 1 tenon-opt --convert-scf-to-cf tensors.mlir
has err "bufferize it first"
